/** Shows the OpenAPI document with Swagger UI. */

const domNode = document.getElementById("api");
const { SwaggerUIBundle } = /** @type {any} */ (window);
SwaggerUIBundle({
  domNode,
  url: domNode?.dataset.schema,
  validatorUrl: null, // its default is someone else's server
  syntaxHighlight: false,
  defaultModelsExpandDepth: -1,
});
