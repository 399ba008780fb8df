"""The reader of stat-block prose, for the SRD's monsters and for homebrew alike.

An entry is put in the words of SRD 5.1, and then `scanner` matches it against the `*_phrases`.
Each table of rewordings is run by `rewording`:

revised           2024's layout and terms, in 2014's
exact_rewordings  other publishers' words for the same thing
abridgements      what a shortened file left out, if the first reading needs a ruling
loose_rewordings  clauses reordered and colour dropped, likewise
"""
