"""What a model has to choose from in a session, whether it can, and what that costs."""
