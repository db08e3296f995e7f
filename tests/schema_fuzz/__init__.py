"""`make fuzz` runs schemathesis on the OpenAPI schema of a real `serve`."""
