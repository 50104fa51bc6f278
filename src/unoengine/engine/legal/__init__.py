"""What a seat may do, under the base game and the house rules, and the wording of refusals."""
