"""How long does one bot last against each dealer, and how long are the waits for an I?"""

import minolab

DEALERS = ["7-bag", "nes", "true-random", "skewed", "bastet", "hatetris"]

report = minolab.deal.compare(DEALERS, games=50, max_lines=1000, seed=1)

table = report.to_frame().set_index("dealer")
table["longest drought"] = [droughts[-1][0] for droughts in table["droughts"]]
columns = ["mean_lines", "mean_lines_low", "mean_lines_high", "survivors", "longest drought"]
print(table[columns].round(1).to_string())

survival = report.to_frame("dealers.survival")
print("\nLines that half of the games reach:")
print(survival[survival["share"] >= 0.5].groupby("dealer", sort=False)["lines"].max())

report.render("dealers.png")
