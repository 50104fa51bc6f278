"""What an action does, from `apply` to the score, and the verbs that house rules act through."""
