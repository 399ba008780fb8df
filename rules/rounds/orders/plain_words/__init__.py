"""A message as an order. `hearing` runs the stages, and each has a file:

voices       sets speech and asides apart
subjects     finds whom the words are for
tokenising   cuts the rest into the names of `lexicon` and the English of `vocabulary`
referring    joins tokens into descriptions of creatures
clauses      cuts them into clauses, and says which are meant, denied or conditions
roles        gives each word of a clause its role, by its `context`
parsing      joins the clauses into a `plans.Plan`, with the help of `conditions`
doubting     says whether enough was read to act on
amending     lays a correction over what it corrects
drafting     lists the orders that the plan could be, with the help of `choosing`
weighing     tries each against the fight, and says whether one is sure
flavour      keeps what is to be told beside the action
answering    answers a question in place of all that
"""
