pragma circom 2.1.0;

include "circomlib/circuits/bitify.circom";
include "countersign/binding.circom";
include "countersign/commitment.circom";
include "square.circom";

// The squares of one straight ship that lies wholly on the board.
template Ship(length) {
    signal input row;
    signal input column;
    signal input isDown;
    signal output squares;

    isDown * (1 - isDown) === 0;
    // Both ends are within 0 to 7, in both directions.
    _ <== Num2Bits(3)(row);
    _ <== Num2Bits(3)(column);
    _ <== Num2Bits(3)(row + isDown * (length - 1));
    _ <== Num2Bits(3)(column + (1 - isDown) * (length - 1));

    var across = 2 ** length - 1;
    var down = (256 ** length - 1) \ 255;
    signal first <== BitOf()(8 * row + column);
    squares <== first * (across + isDown * (down - across));
}

// The commitment hides a board with exactly this fleet on it.
template Place(ships, lengths) {
    signal input binding;
    signal input commitment;

    signal input row[ships];
    signal input column[ships];
    signal input isDown[ships];
    signal input salt;

    Binding()(binding);
    signal squares[ships];
    var board = 0;
    var wanted = 0;
    for (var i = 0; i < ships; i++) {
        squares[i] <== Ship(lengths[i])(row[i], column[i], isDown[i]);
        board += squares[i];
        wanted += lengths[i];
    }

    // Where two ships overlap their sum carries, and every carry loses a set bit.
    signal taken[64] <== Num2Bits(64)(board);
    var count = 0;
    for (var i = 0; i < 64; i++) {
        count += taken[i];
    }
    count === wanted;

    signal closed <== Commitment()(board, salt);
    closed === commitment;
}

component main { public [binding, commitment] } = Place(4, [4, 3, 3, 2]);
