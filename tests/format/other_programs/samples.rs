//! A small file in each format.

/// Dominoes in 2x3; up to two in five optional cells, with one hole at most; a coloured domino.
pub const BURRTOOLS: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
<gridType type="0"/>
<colors><color red="0" green="0" blue="0"/><color red="9" green="9" blue="9"/></colors>
<shapes>
<voxel x="2" y="1" z="1" type="0" name="Dé">##</voxel>
<voxel x="3" y="2" z="1" type="0">######</voxel>
<voxel x="5" y="1" z="1" type="0">+++++</voxel>
<voxel x="2" y="1" z="1" type="0">#1#2</voxel>
</shapes>
<problems>
<problem name="Box"><shapes><shape id="0" count="3"/></shapes><result id="1"/></problem>
<problem maxHoles="1"><shapes><shape id="0" min="0" max="2"/></shapes><result id="2"/></problem>
<problem maxHoles="1"><shapes><shape id="0" count="1"/></shapes><result id="2"/></problem>
<problem><shapes><shape id="3"/></shapes><result id="3"/><bitmap><pair piece="0" result="0"/></bitmap></problem>
</problems>
</puzzle>
"#;

/// Three rhombi make a hexagon in two ways.
pub const PRISMS: &str = r#"<puzzle version="2"><gridType type="1"/><shapes>
<voxel x="2" y="1" z="1" type="0">##</voxel>
<voxel x="4" y="2" z="1" type="0">_###_###</voxel>
</shapes><problems><problem><shapes><shape id="0" count="3"/></shapes><result id="1"/></problem></problems></puzzle>
"#;

pub const POLYCUBE: &str = "# Dominoes round a hole, then L and J
D:xDim=3:yDim=3:zDim=1
C:name=A:type=M:layout=0 0 0, 1 0 0
L:stationary=*
B B D
C * D
C . .
~L
~D
D:xDim = 4:yDim=2:zDim=1:oneSide
L
A A A B
A B B B
~L
~D
";

pub const SOMA: &str = "ooo\nooo\nooo\n\nooo\nooo\nooo\n\nooo\noto\nttt\n";
pub const BUNDGAARD: &str = "/SOMA001\n; a cube\n/111/222/333\n/444/555/666\n/777/123/456\n";

/// One blank, a clash, and two empty rows of a band.
pub const SUDOKU: &str = "\
.23456789456789123789123456234567891567891234891234567345678912678912345912345678:1
twins 113456789456789123789123456234567891567891234891234567345678912678912345912345678 1.0
000000000000000000789123456234567891567891234891234567345678912678912345912345678
";

pub const SUDOKU_ROWS: &str = "\
. . 3 | 4 5 6 | 7 8 9
4 5 6 | 7 8 9 | 1 2 3
7 8 9 | 1 2 3 | 4 5 6
------+-------+------
2 3 4 | 5 6 7 | 8 9 1
5 6 7 | 8 . 1 | 2 3 4
8 9 1 | 2 3 4 | 5 6 7
------+-------+------
3 4 5 | 6 7 8 | 9 1 2
6 7 8 | 9 1 2 | 3 4 5
9 1 2 | 3 4 5 | 6 7 .
";

pub const REGIONS: &str = "0:\n##\n#.\n\n1:\n##\n##\n\n3x2: 2 0\n2x2: 1 1\n3x3: 0 2\n";

pub const SHEET: &str = "Monday;;;;\n;0;1;2;3\n0;1;;;\n1;;;2.0;\n2;;\"3\";;\n3;;;;4\n";
pub const FRAMED: &str =
    "+-----+-----+\n| 1 - | - - |\n| - - | - - |\n+-----+-----+\n| - 3 | - - |\n| - - | - 4 |\n";
pub const TABLE: &str = ",a,b,c\n0,1,0,1\n1,0,0,0\n2,0,1,0\n";
pub const XCC: &str = "< a b:1;2 > [ x ]\na x:r;\nb x:r;\n";
pub const NUMBERED_XCC: &str = "p xcc 2 1\n1 3 -1 0\n2 3 -1 0\n";

pub const ALL: [&str; 13] = [
    BURRTOOLS,
    PRISMS,
    POLYCUBE,
    SOMA,
    BUNDGAARD,
    SUDOKU,
    SUDOKU_ROWS,
    REGIONS,
    SHEET,
    FRAMED,
    TABLE,
    XCC,
    NUMBERED_XCC,
];
