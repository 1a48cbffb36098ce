"""What is made from the evaluator: advice, edges, charts, reviews and distributions."""
