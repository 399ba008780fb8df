"""The rules that every round is made of: rolls, attacks, damage, effects and spells."""
