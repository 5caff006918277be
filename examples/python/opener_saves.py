"""Which piece can the perfect clear opener keep for the next bag, and with how few solutions?"""

import minolab

OPENER = "v115@9gE8EeF8DeG8CeF8NeAgH"
QUEUES = "I,*p4"

saves = minolab.pc.saves(OPENER, patterns=QUEUES)
print(f"{saves.success} of {saves.total} queues have a perfect clear.\n")

kept = saves.to_frame("kept").set_index("save")
kept["percent"] = (100 * kept["count"] / saves.total).round(2)
kept["solutions to learn"] = [
    minolab.pc.minimals(OPENER, patterns=QUEUES, save=piece).count for piece in kept.index
]
print(kept.sort_values("count", ascending=False))

minolab.pc.minimals(OPENER, patterns=QUEUES, save="T").render("save-t.png")
