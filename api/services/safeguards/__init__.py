"""Where the pages are stricter than the API: people tap twice, and leave things blank."""
