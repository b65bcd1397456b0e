"""What the API's routes and the pages share: who is asking, bodies, and problems."""
