export { type Action, type ActionSpec, type CallContext, defineAction, describeRole, mayCall } from "./action.ts";
export { AGENT_ROLES_HEADER, type Client, callAction, type InputOf, type OutputOf } from "./client.ts";
export { type CallOptions, createDispatcher, type Dispatch } from "./dispatcher.ts";
export { asOfField, citedFields, DECISION_STATUSES, dayField, documentFields, type Standing, standingSchema, linesField, pathField, placeFields, queryField, sourceField } from "./fields.ts";
export { type JsonSchema, jsonSchemaOf } from "./json-schema.ts";
