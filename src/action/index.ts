export { type Action, type ActionSpec, type CallContext, defineAction, mayCall } from "./action.ts";
export { type Client, callAction, type InputOf, type OutputOf } from "./client.ts";
export { type CallOptions, createDispatcher, type Dispatch } from "./dispatcher.ts";
export { documentFields, linesField, pathField, placeFields, queryField, sourceField } from "./fields.ts";
export { jsonSchemaOf } from "./json-schema.ts";
