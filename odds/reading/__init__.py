"""People's tables, read in four stages that know no layout.

1. `contents` and `lines` turn any file into lines of cells.
2. `hands`, `plays` and `counts` say what a cell could be.
3. `grids` and `columns` tell what each column holds, by its cells first and its heading second.
4. A client (`charts`, `indices`, `policies`) uses each line that names a hand, or refuses it.
"""
