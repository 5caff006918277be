"""At how many colours do random Tetravex puzzles turn unsolvable, and where is search hardest?"""

import minolab

for side in (3, 4):
    report = minolab.tetravex.phase(size=side, samples=200, seed=1)
    rows = report.to_frame().set_index("colors")
    print(f"\n{report.board}: chance predicts the turn at {report.threshold:.1f} colours")
    print(rows[["solvable", "unique", "solutions", "solve_nodes"]].round(2))
    print(f"Solving is hardest with {rows['solve_nodes'].idxmax()} colours.")
    report.render(f"phase-{side}x{side}.png")
