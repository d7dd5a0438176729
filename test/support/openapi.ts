import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { readReference } from "./reference.js";

let checker: ((request) => string | null) | undefined;

function makeChecker() {
  const spec = JSON.parse(readReference("discord-openapi.json"));
  const ajv = new Ajv({ strict: false, formats: { snowflake: true, nonce: true } });
  addFormats(ajv);
  ajv.addSchema(spec, "spec");
  // A fixed segment such as "@me" wins over a parameter.
  const paths = Object.keys(spec.paths)
    .sort((a, b) => a.split("{").length - b.split("{").length)
    .map((path) => [path, new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`)]);
  return ({ method, path, body }) => {
    const [template] = paths.find(([, pattern]) => pattern.test(path)) ?? [];
    const operation = spec.paths[template]?.[method.toLowerCase()];
    if (!operation) return "is not in Discord's OpenAPI file";
    if (!operation.requestBody) return null;
    const pointer = [
      "paths",
      template,
      method.toLowerCase(),
      "requestBody",
      "content",
      "application/json",
      "schema",
    ];
    const validate = ajv.getSchema(
      `spec#/${pointer.map((part) => encodeURIComponent(part.replaceAll("/", "~1"))).join("/")}`,
    );
    return validate(body) ? null : ajv.errorsText(validate.errors).slice(0, 600);
  };
}

/** What Discord's own schema finds wrong with a request. It needs the reference data. */
export function openApiProblem(request) {
  checker ??= makeChecker();
  return checker(request);
}
