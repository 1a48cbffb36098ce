import re
from fractions import Fraction

PLAY = "play --decks 2 --max-hands 1 --seed 3"
STANDING = "n\n\nn\ns\n" * 60


def exact(figure):
    return Fraction(figure["exact"])


def test_a_seed_repeats_the_game_and_typos_cost_nothing(odds):
    clean = odds.json(f"{PLAY} --rounds 8", STANDING)
    assert (
        odds.json(f"{PLAY} --rounds 8", STANDING.replace("\ns\n", "\nxx\n?\n-5\n1e999\ns\n"))
        == clean
    )
    assert clean["players"]["You"]["rounds"] == 8


def test_the_result_splits_into_edge_mistakes_and_luck(odds):
    you = odds.json(f"{PLAY} --rounds 12 --bet 3", STANDING)["players"]["You"]
    assert you["won"] + you["lost"] + you["pushed"] == 12
    assert exact(you["mistakes"]) < 0 < exact(you["right_decisions"]) < 1
    assert exact(you["coins"]) - 100 == sum(
        exact(you[part]) for part in ("house_edge", "mistakes", "luck")
    )


def test_the_end_of_input_voids_the_open_round(odds):
    you = odds.json(PLAY, "5\n")["players"]["You"]
    assert (you["rounds"], exact(you["coins"])) == (0, 100)


def test_ctrl_c_leaves_with_the_summary(odds, monkeypatch):
    def interrupt(*given):
        raise KeyboardInterrupt

    monkeypatch.setattr("odds.cli.play.console.Console.choose", interrupt)
    assert "After 0 rounds" in odds(PLAY, "\n")


def test_the_game_ends_when_no_bet_can_be_covered(odds):
    assert "not enough coins" in odds(f"{PLAY} --bankroll 2", "\nh\nh\nh\nh\nn\n" * 50)


def test_how_much_the_coach_says(odds):
    said = [
        odds(f"{PLAY} --rounds 8 --coach {when}", STANDING).count("Coach:")
        for when in ("off", "mistakes", "always")
    ]
    assert 0 == said[0] < said[1] < said[2]


def test_counting(odds):
    assert "running count +0, true count 0.0" in odds(f"{PLAY} --count", "q\n")


def test_a_tournament(odds):
    line = f"{PLAY} --players Ann,Bo --bots basic,mimic,counter --rounds 4"
    assert odds(line, STANDING).count("Leaderboard:") == 4
    found = odds.json(line, STANDING)
    coins = {name: exact(record["coins"]) for name, record in found["players"].items()}
    assert found["winners"] == [name for name in coins if coins[name] == max(coins.values())]
    assert "a tie between Ann and Bo" in odds(f"{PLAY} --players Ann,Bo", "")


def test_leaving_a_tournament_in_mid_hand_stands(odds):
    line = f"{PLAY} --players Ann,Bo --rounds 1 --coach off"
    left, stood = (odds.json(line, typed)["players"] for typed in ("\n\nq\n", "\n\ns\ns\n"))
    assert [(p["rounds"], p["coins"]) for p in left.values()] == [
        (1, p["coins"]) for p in stood.values()
    ]
    assert any(exact(p["coins"]) != 100 for p in left.values())


def test_several_hands(odds):
    assert "hand 3 of 3" in odds(f"{PLAY} --rounds 1", "5x3\n" + "s\n" * 3)
    assert "Bet [2x2]" in odds(f"{PLAY} --hands 2", "q\n")
    assert "Bet from 1 to 50 on each of 2 hands" in odds(PLAY, "60 x 2\n")
    assert "need 8 seats" in odds.refusal(f"{PLAY} --players A,B --hands 3 --bots basic,mimic")


def test_the_count_is_asked_for_and_bets_are_graded(odds):
    line = f"{PLAY} --hide-count --ask-every 1 --spread 0:1 --rounds 2"
    first = odds(line, "7\ns\n99\n")
    assert "7 is too much: the plan bets 2" in first
    assert "true count 0.0" not in first
    tags = {rank: (rank in "23456") - (rank in "0JQKA") for rank in "234567890JQKA"}
    shown = "".join(row for row in first.splitlines() if "(" in row and "against" not in row)
    count = sum(
        tags[rank] for rank in re.findall("(.)[\u2660-\u2667shdc](?= )", shown) if rank in tags
    )
    you = odds.json(line, f"7\ns\n{count}\n2\ns\n")["players"]["You"]
    assert (exact(you["right_counts"]), exact(you["right_bets"])) == (1, Fraction(1, 2))
    assert f"is {count:+}, not +99" in first


def test_piped_answers_meet_no_question_about_the_count(odds):
    line, question = f"{PLAY} --count --rounds 8 --coach off", "what is the running count?"
    assert question not in odds(line, STANDING)
    assert question in odds(f"{line} --ask-every 5", STANDING)


def test_a_drill(odds):
    found = odds.json("play --drill --decks inf --seed 1 --rounds 10", "s\n" * 10)
    assert 0 < found["right"] < found["decisions"] == 10
    assert found["missed"]


def test_enter_declines_insurance(odds):
    line = "play --seed 1 --bots basic,counter --rounds 2"
    assert "Insurance?" in odds(line, "\ns\n\n\n")
    enter, no, yes = (odds.json(line, f"\ns\n\n{answer}\n") for answer in ("", "n", "y"))
    assert enter == no != yes
