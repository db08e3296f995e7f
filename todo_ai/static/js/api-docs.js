const docs = document.querySelector("#docs");
SwaggerUIBundle({ domNode: docs, url: docs.dataset.schema, validatorUrl: null });
