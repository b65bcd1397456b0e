"""The OpenAPI document, made from the same declarations that serve the routes."""
