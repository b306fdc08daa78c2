// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;

/// @title SHA-512's compression function (FIPS 180-4, section 6.4)
/// @dev The 512-bit state travels as two big-endian halves: words a to d, and words e to h.
library Sha512 {
    /// @dev The first 64 bits of the fractional parts of the square roots of the first 8 primes.
    uint256 internal constant INITIAL_HIGH = 0x6a09e667f3bcc908_bb67ae8584caa73b_3c6ef372fe94f82b_a54ff53a5f1d36f1;
    uint256 internal constant INITIAL_LOW = 0x510e527fade682d1_9b05688c2b3e6c1f_1f83d9abfb41bd6b_5be0cd19137e2179;

    /// @dev The first 64 bits of the fractional parts of the cube roots of the first 80 primes.
    bytes private constant ROUND_CONSTANTS =
        hex"428a2f98d728ae22_7137449123ef65cd_b5c0fbcfec4d3b2f_e9b5dba58189dbbc_3956c25bf348b538"
        hex"59f111f1b605d019_923f82a4af194f9b_ab1c5ed5da6d8118_d807aa98a3030242_12835b0145706fbe"
        hex"243185be4ee4b28c_550c7dc3d5ffb4e2_72be5d74f27b896f_80deb1fe3b1696b1_9bdc06a725c71235"
        hex"c19bf174cf692694_e49b69c19ef14ad2_efbe4786384f25e3_0fc19dc68b8cd5b5_240ca1cc77ac9c65"
        hex"2de92c6f592b0275_4a7484aa6ea6e483_5cb0a9dcbd41fbd4_76f988da831153b5_983e5152ee66dfab"
        hex"a831c66d2db43210_b00327c898fb213f_bf597fc7beef0ee4_c6e00bf33da88fc2_d5a79147930aa725"
        hex"06ca6351e003826f_142929670a0e6e70_27b70a8546d22ffc_2e1b21385c26c926_4d2c6dfc5ac42aed"
        hex"53380d139d95b3df_650a73548baf63de_766a0abb3c77b2a8_81c2c92e47edaee6_92722c851482353b"
        hex"a2bfe8a14cf10364_a81a664bbc423001_c24b8b70d0f89791_c76c51a30654be30_d192e819d6ef5218"
        hex"d69906245565a910_f40e35855771202a_106aa07032bbd1b8_19a4c116b8d2d0c8_1e376c085141ab53"
        hex"2748774cdf8eeb99_34b0bcb5e19b48a8_391c0cb3c5c95a63_4ed8aa4ae3418acb_5b9cca4f7763e373"
        hex"682e6ff3d6b2b8a3_748f82ee5defb2fc_78a5636f43172f60_84c87814a1f0ab72_8cc702081a6439ec"
        hex"90befffa23631e28_a4506cebde82bde9_bef9a3f7b2c67915_c67178f2e372532b_ca273eceea26619c"
        hex"d186b8c721c0c207_eada7dd6cde0eb1e_f57d4f7fee6ed178_06f067aa72176fba_0a637dc5a2c898a6"
        hex"113f9804bef90dae_1b710b35131c471b_28db77f523047d84_32caab7b40c72493_3c9ebe0a15c9bebc"
        hex"431d67c49c100d4c_4cc5d4becb3e42b6_597f299cfc657e2a_5fcb6fab3ad6faec_6c44198c4a475817";

    uint256 private constant WORD = 2 ** 64 - 1;
    /// @dev Two words side by side, each in the low half of a 128-bit lane.
    uint256 private constant WORD_PAIR = (2 ** 64 - 1) * (2 ** 128 + 1);
    /// @dev Multiplying by this writes a word twice in a row, so that a right shift rotates the low copy.
    uint256 private constant TWICE = 2 ** 64 + 1;

    /// @notice Returns the state after one 128-byte block of the padded message.
    function compress(uint256 high, uint256 low, bytes32[4] memory chunk) internal pure returns (uint256, uint256) {
        (uint256 mixedHigh, uint256 mixedLow) = _rounds(high, low, _schedule(chunk));
        return (_addWords(high, mixedHigh), _addWords(low, mixedLow));
    }

    /// @dev Expands the block's 16 words to 80, one to a 128-bit lane.
    function _schedule(bytes32[4] memory chunk) private pure returns (uint256[40] memory words) {
        assembly ("memory-safe") {
            for { let i := 0 } lt(i, 128) { i := add(i, 16) } {
                let pair := shr(128, mload(add(chunk, i)))
                mstore(add(words, add(i, i)), and(or(shl(64, pair), pair), WORD_PAIR))
            }
            // Word t needs words t-16, t-15, t-7 and t-2 but not t-1, so two are made at once. What a shift
            // spills into the lower lane lands in its high half, and is masked off before it can carry.
            let end := add(words, 1024)
            for { let at := words } lt(at, end) { at := add(at, 32) } {
                let w := mload(add(at, 16))
                let twice := mul(w, TWICE)
                let sum := and(xor(xor(shr(1, twice), shr(8, twice)), shr(7, w)), WORD_PAIR)
                w := mload(add(at, 224))
                twice := mul(w, TWICE)
                sum := add(sum, and(xor(xor(shr(19, twice), shr(61, twice)), shr(6, w)), WORD_PAIR))
                mstore(add(at, 256), and(add(add(sum, mload(at)), mload(add(at, 144))), WORD_PAIR))
            }
        }
    }

    /// @dev Only the low 64 bits of a value count, and no sum or bitwise operation moves higher bits down
    /// into them. So words are masked only as they become a or e, which are rotated.
    function _rounds(uint256 high, uint256 low, uint256[40] memory words) private pure returns (uint256, uint256) {
        bytes memory constants = ROUND_CONSTANTS;
        assembly ("memory-safe") {
            // Both cursors stand where a load ends with the wanted word.
            let k := add(constants, 8)
            let w := sub(words, 16)
            let end := add(k, 640)
            let a := shr(192, high)
            let b := and(shr(128, high), WORD)
            let c := and(shr(64, high), WORD)
            let d := and(high, WORD)
            let e := shr(192, low)
            let f := and(shr(128, low), WORD)
            let g := and(shr(64, low), WORD)
            let h := and(low, WORD)
            for {} lt(k, end) {
                k := add(k, 8)
                w := add(w, 16)
            } {
                let twice := mul(e, TWICE)
                let t := add(xor(xor(shr(14, twice), shr(18, twice)), shr(41, twice)), h)
                t := add(add(add(xor(and(xor(f, g), e), g), t), mload(k)), mload(w))
                h := g
                g := f
                f := e
                e := and(add(d, t), WORD)
                t := add(or(and(or(a, b), c), and(a, b)), t)
                d := c
                c := b
                b := a
                twice := mul(a, TWICE)
                a := and(add(xor(xor(shr(28, twice), shr(34, twice)), shr(39, twice)), t), WORD)
            }
            high := or(shl(64, or(shl(64, or(shl(64, a), b)), c)), d)
            low := or(shl(64, or(shl(64, or(shl(64, e), f)), g)), h)
        }
        return (high, low);
    }

    /// @dev Adds four words to four, every other one at a time so that each carry falls into a gap.
    function _addWords(uint256 x, uint256 y) private pure returns (uint256) {
        unchecked {
            uint256 even = ((x & WORD_PAIR) + (y & WORD_PAIR)) & WORD_PAIR;
            return even | (((x & ~WORD_PAIR) + (y & ~WORD_PAIR)) & ~WORD_PAIR);
        }
    }
}

/// @title Ed25519 signature verification (RFC 8032, section 5.1.7)
/// @notice Accepts a signature (R, S) by the key A when A and R are canonical encodings of points, A is not
/// of small order, S < L, and [8]([S]B - R - [k]A) is the identity, where k = SHA-512(R, A, message) mod L.
/// @dev A hinted signature is R, S, and three big-endian words that spare the contract work: the x of A, the
/// x of R, and a multiplier v. Each is checked, so a wrong hint can only make a good signature fail.
library Ed25519 {
    /// @dev An affine point on the curve -x^2 + y^2 = 1 + D x^2 y^2.
    struct Point {
        uint256 x;
        uint256 y;
    }

    uint256 private constant HINTED_LENGTH = 160;

    /// @dev The field's modulus. It is below 2^255, so a sum of two reduced values needs no reduction.
    uint256 private constant P = 2 ** 255 - 19;
    /// @dev The prime order of the base point. The curve has 8 L points.
    uint256 private constant L = 2 ** 252 + 27742317777372353535851937790883648493;
    uint256 private constant TWO_TO_256_MOD_L = (type(uint256).max % L) + 1;
    /// @dev -121665 / 121666 mod P.
    uint256 private constant D = 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3;
    /// @dev The base point B: y = 4 / 5 mod P, and x is even.
    uint256 private constant BASE_X = 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a;
    uint256 private constant BASE_Y = 0x6666666666666666666666666666666666666666666666666666666666666658;
    /// @dev [2^128]B, which takes the high half of B's scalar.
    uint256 private constant HIGH_BASE_X = 0x4c27afff3c45f32c952d3984e14e29a098e685c9c2e723e5fc8047ae60b7e824;
    uint256 private constant HIGH_BASE_Y = 0x5f2c99e6526dc87d95f11eb626c29c3a90d0be1e51a4c49e5bbabd114bf5a66b;

    /// @dev The lowest bit of each half of a word.
    uint256 private constant BIT_PAIR = 2 ** 128 + 1;
    /// @dev 2^128 is 4 modulo this, so reducing by it puts the high half's two bits beside the low half's.
    uint256 private constant FOLD_HALVES = 2 ** 128 - 4;

    /// @notice Whether `key` signed the 32 bytes of `digest`. Never reverts.
    function verify(bytes32 key, bytes32 digest, bytes calldata hintedSignature) internal pure returns (bool) {
        if (hintedSignature.length != HINTED_LENGTH) return false;
        // R, A and the digest are 768 bits, and leave room in their block for the padding: a one, and that length.
        bytes32[4] memory chunk = [_word(hintedSignature, 0), key, digest, bytes32(uint256((1 << 255) | 768))];
        (uint256 high, uint256 low) = Sha512.compress(Sha512.INITIAL_HIGH, Sha512.INITIAL_LOW, chunk);
        return verifyHashed(key, high, low, hintedSignature);
    }

    /// @notice The rest of `verify`, for a message of any length, given the halves of SHA-512(R, A, message).
    /// @dev The caller computes that hash itself, and checks the length of `hintedSignature`.
    function verifyHashed(bytes32 key, uint256 high, uint256 low, bytes calldata hintedSignature)
        internal
        pure
        returns (bool)
    {
        Point memory a = Point(uint256(_word(hintedSignature, 2)), 0);
        Point memory r = Point(uint256(_word(hintedSignature, 3)), 0);
        if (!_decode(key, a) || !_decode(_word(hintedSignature, 0), r) || _hasSmallOrder(a.x, a.y)) return false;
        uint256 s = _littleEndian(uint256(_word(hintedSignature, 1)));
        uint256 k = addmod(_littleEndian(high), mulmod(_littleEndian(low), TWO_TO_256_MOD_L, L), L);
        return s < L && _equationHolds(a, r, s, k, uint256(_word(hintedSignature, 4)));
    }

    /// @dev Checks the equation times v. [8] of any point has order 1 or L, and 0 < v < L, so that product is
    /// the identity exactly when the equation holds, and its scalars may be reduced mod L. The hint's v is as
    /// short as u = ±v k mod L, 128 bits, which halves the doublings (Antipa et al., SAC 2005).
    function _equationHolds(Point memory a, Point memory r, uint256 s, uint256 k, uint256 v)
        private
        pure
        returns (bool)
    {
        unchecked {
            // The sum to check is [v]R + [v k]A + [-v S]B. A is not of small order, so its x is not 0.
            uint256 u = mulmod(v, k, L);
            if (u >> 128 != 0) (u, a.x) = (L - u, P - a.x);
            if (v == 0 || (u | v) >> 128 != 0) return false;
            Point[4] memory points = [Point(BASE_X, BASE_Y), r, Point(HIGH_BASE_X, HIGH_BASE_Y), a];
            uint256[64] memory sums = _subsetSums(points);
            (uint256 x, uint256 y) = _sumOfMultiples(sums, _entriesByBit(sums, mulmod(v, L - s, L), (u << 128) | v));
            return _hasSmallOrder(x, y);
        }
    }

    /// @dev Sets `point.y` from the encoding, and returns whether the hinted `point.x` is the one that it
    /// names. A y has at most the roots x and P - x, of which one is odd, so the sign bit leaves no choice.
    /// The encodings that RFC 8032 forbids all fail: y >= P, a y with no root, and x = 0 with the sign set.
    function _decode(bytes32 encoding, Point memory point) private pure returns (bool) {
        unchecked {
            uint256 bits = _littleEndian(uint256(encoding));
            uint256 x = point.x;
            uint256 y = point.y = (bits << 1) >> 1;
            uint256 xx = mulmod(x, x, P);
            uint256 yy = mulmod(y, y, P);
            bool onCurve = yy == addmod(xx + 1, mulmod(mulmod(xx, yy, P), D, P), P);
            return onCurve && x < P && y < P && (x & 1) == (bits >> 255);
        }
    }

    /// @dev Whether [8] of a curve point is the identity. The points whose order divides 4 are those with
    /// x = 0 or y = 0, and the double of (x, y) has 2 x y and x^2 + y^2 as its numerators. The test is
    /// homogeneous, so it takes a projective X and Y as well.
    function _hasSmallOrder(uint256 x, uint256 y) private pure returns (bool) {
        return mulmod(mulmod(x, y, P), addmod(mulmod(x, x, P), mulmod(y, y, P), P), P) == 0;
    }

    /// @dev Entry i is the sum of the points whose bits are set in i. It is kept as an addition wants it:
    /// (Y + X, Y - X, 2 D T, 2 Z), where x = X / Z, y = Y / Z and x y = T / Z.
    /// The addition here and below is that of Hisil, Wong, Carter and Dawson (2008). D is not a square, so it
    /// holds for any two points of the curve, equal, opposite or of small order, and Z is never 0.
    function _subsetSums(Point[4] memory points) private pure returns (uint256[64] memory sums) {
        // The identity, whose 2 D T is zero. That zero is written as P for `_sumOfMultiples` to read.
        (sums[0], sums[1], sums[2], sums[3]) = (1, 1, P, 2);
        assembly ("memory-safe") {
            for { let size := 128 } lt(size, 2048) { size := add(size, size) } {
                let x := mload(mload(points))
                let y := mload(add(mload(points), 32))
                points := add(points, 32)
                for { let from := sums } lt(from, add(sums, size)) { from := add(from, 128) } {
                    let a := mulmod(mload(add(from, 32)), add(y, sub(P, x)), P)
                    let b := mulmod(mload(from), add(y, x), P)
                    let e := add(b, sub(P, a))
                    let h := add(b, a)
                    let c := mulmod(mload(add(from, 64)), mulmod(x, y, P), P)
                    let f := add(mload(add(from, 96)), sub(P, c))
                    let g := add(mload(add(from, 96)), c)
                    let to := add(from, size)
                    mstore(add(to, 64), mulmod(mulmod(e, h, P), add(D, D), P))
                    mstore(add(to, 96), mulmod(mulmod(f, g, P), 2, P))
                    e := mulmod(e, f, P)
                    h := mulmod(g, h, P)
                    mstore(to, add(h, e))
                    mstore(add(to, 32), add(h, sub(P, e)))
                }
            }
        }
    }

    /// @dev For each of 128 bits, lowest first, the address of the entry of `sums` that the four scalars' bits
    /// name. The scalars of points 0 and 2 are the low and high halves of `even`; of 1 and 3, those of `odd`.
    function _entriesByBit(uint256[64] memory sums, uint256 even, uint256 odd)
        private
        pure
        returns (uint256[128] memory entries)
    {
        assembly ("memory-safe") {
            let end := add(entries, 4096)
            for { let at := entries } lt(at, end) { at := add(at, 32) } {
                let bits := or(shl(1, and(odd, BIT_PAIR)), and(even, BIT_PAIR))
                mstore(at, add(shl(7, mod(bits, FOLD_HALVES)), sums))
                even := shr(1, even)
                odd := shr(1, odd)
            }
        }
    }

    /// @dev The projective X and Y of the sum of [2^i] of entry i, by one doubling and one addition a bit, for
    /// all four scalars together (Straus). This loop is half of the gas. With more variables alive in it, the
    /// compiler moves them to memory and it costs far more.
    function _sumOfMultiples(uint256[64] memory sums, uint256[128] memory entries)
        private
        pure
        returns (uint256 x, uint256 y)
    {
        assembly ("memory-safe") {
            // A loaded modulus stays on the stack. The optimiser would build a constant anew at every use.
            let p := mload(add(sums, 64))
            y := 1
            let z := 1
            for { let at := add(entries, 4096) } gt(at, entries) {} {
                at := sub(at, 32)

                // The double is (2 x y / (y^2 - x^2), (y^2 + x^2) / (2 - y^2 + x^2)), or (e / g, h / f).
                let e := mulmod(add(x, x), y, p)
                x := mulmod(x, x, p)
                y := mulmod(y, y, p)
                let g := addmod(sub(p, x), y, p)
                let h := add(x, y)
                let f := add(mulmod(add(z, z), z, p), sub(p, g))

                // Its extended coordinates (X, Y, Z, T) are (e f, g h, f g, e h). Add the entry to it.
                let entry := mload(at)
                let c := mulmod(mulmod(e, h, p), mload(add(entry, 64)), p)
                let d := mulmod(mulmod(f, g, p), mload(add(entry, 96)), p)
                x := mulmod(e, f, p)
                y := mulmod(g, h, p)
                let a := mulmod(add(sub(p, x), y), mload(add(entry, 32)), p)
                let b := mulmod(add(x, y), mload(entry), p)
                f := add(sub(p, c), d)
                g := add(c, d)
                x := mulmod(add(sub(p, a), b), f, p)
                y := mulmod(add(a, b), g, p)
                z := mulmod(f, g, p)
            }
        }
    }

    /// @dev Reverses the 32 bytes: swaps the halves, then the halves of each half, and so on down to bytes.
    function _littleEndian(uint256 word) private pure returns (uint256) {
        uint256 mask = type(uint128).max;
        for (uint256 width = 128; width >= 8; width >>= 1) {
            word = ((word >> width) & mask) | ((word & mask) << width);
            mask ^= mask << (width >> 1);
        }
        return word;
    }

    function _word(bytes calldata data, uint256 index) private pure returns (bytes32 word) {
        assembly ("memory-safe") {
            word := calldataload(add(data.offset, shl(5, index)))
        }
    }
}
