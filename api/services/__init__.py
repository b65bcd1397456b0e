"""What the routes, the pages and the commands all ask for. Nothing here knows of HTTP."""
