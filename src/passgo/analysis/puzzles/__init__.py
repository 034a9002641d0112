"""Setting puzzles, and marking their answers. `lab.puzzles` mines them."""
