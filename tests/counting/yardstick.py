"""Three billion rounds from an independent simulator: heads up, 75% dealt, Hi-Lo."""

from odds.support.documents import Document
from tests.samples import ROOT

RULES = "6D S17 DAS LS"
CHART = ROOT / "tests/counting/chart-s17-ls.csv"
INDICES = Document(
    "indices.csv",
    """hand,upcard,play,index
insurance,A,insure,3
16,T,stand,0
15,T,stand,4
"T,T",5,split,5
"T,T",6,split,4
10,T,double,4
12,3,stand,2
12,2,stand,3
11,A,double,1
9,2,double,1
10,A,double,4
9,7,double,3
16,9,stand,5
13,2,stand,-1
12,4,stand,0
12,5,stand,-2
12,6,stand,-1
13,3,stand,-2
14,T,surrender,3
15,T,surrender,0
15,9,surrender,2
15,A,surrender,1
""",
)
COUNTS = range(-3, 7)
PERCENT_OF_ROUNDS = [6.70, 12.36, 18.89, 26.66, 11.82, 6.52, 3.71, 2.11, 1.19, 0.65]
PERCENT_ADVANTAGE = [-1.59, -1.05, -0.58, -0.09, 0.57, 1.11, 1.74, 2.39, 3.08, 3.79]
VARIANCE = [1.342, 1.331, 1.321, 1.305, 1.295, 1.282, 1.268, 1.288, 1.314, 1.331]
