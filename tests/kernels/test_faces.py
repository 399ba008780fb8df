from rules.dice import Dice
from rules.kernels.faces import NO_FACE, face_of, siphash


def word(first):
    return int.from_bytes(bytes(range(first, first + 8)), "little")


def test_the_hash_is_siphash_2_4():
    # The reference implementation's vector for key 00..0f and message 00..07.
    assert siphash(word(0), word(8), word(0)) == 0x93F5F5799A932462


def test_stored_fights_keep_their_faces():
    dice = Dice(word(0) | word(8) << 64, counter=word(0))
    assert dice.face(1_000_000) == (0x93F5F579 * 1_000_000 >> 32) + 1


def test_every_face_has_the_same_number_of_bit_patterns():
    sides = 1_000_000
    for face in (1, 2, 3, 31, 500_000, sides):
        near = range(((face - 1) << 32) // sides, min(1 << 32, (face << 32) // sides + 2))
        assert sum(face_of(bits, sides) == face for bits in near) == (1 << 32) // sides
    assert face_of(0, 6) == NO_FACE
