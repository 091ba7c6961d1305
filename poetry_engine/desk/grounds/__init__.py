"""What a poem's lines must keep, in each language. No torch in here."""
