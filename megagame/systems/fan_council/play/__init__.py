"""The rules at work on a `World`, which is the campaign in memory."""
