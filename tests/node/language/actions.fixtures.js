import { call, jsonata } from "./fixture.js";

const arn = (rest) => `"arn:aws:states:::${rest}"`;
const resource = (rule, rest) => call(`⟦${rule}|${arn(rest)}⟧`);
const optimized = (action, members, more = "") => call(arn(action), `${more} "Parameters": {${members}}`);
const sdk = (action, members) => optimized(`aws-sdk:${action}`, members);
const object = (members) => sdk("s3:getObject", `"Bucket": "b", "Key": "k", ${members}`);
const item = (action, attribute) => optimized(action, `"TableName": "t", "Item": {"id": ${attribute}}`);
const retry = (names) => `"Retry": [{"ErrorEquals": [${names}]}],`;
const connection = `"InvocationConfig": {"ConnectionArn": "c"}`;

export const actions = {
  "a misspelt action": [resource("invalid-resource", "aws-sdk:s3:getObjcet"), { says: /"getObject"/ }],
  "an action with a capital": [resource("invalid-resource", "aws-sdk:s3:ListBuckets"), { says: /"listBuckets"/ }],
  "an action that may be new": resource("unknown-integration", "aws-sdk:s3:shredObject"),
  "a later version of an action": resource("unknown-integration", "aws-sdk:s3:listObjectsV3"),
  "a service under its name in the CLI": [
    resource("invalid-resource", "aws-sdk:cognito-idp:listUserPools"),
    { says: /cognitoidentityprovider/ },
  ],
  "a misspelt service that has the action": [
    resource("invalid-resource", "aws-sdk:dynamdb:listTables"),
    { says: /"dynamodb"/ },
  ],
  "an action of another part of the service": [
    resource("unknown-integration", "aws-sdk:bedrock:invokeModel"),
    { says: /aws-sdk:bedrockruntime:invokeModel/ },
  ],
  "aws-sdk: left out": [resource("unknown-integration", "s3:getObject"), { says: /aws-sdk:s3:getObject/ }],
  "an optimized integration under its aws-sdk name": [
    resource("invalid-resource", "sfn:startExecution.sync"),
    { says: /:::states:startExecution.sync/ },
  ],
  "the list of services is no service": resource("unknown-integration", "aws-sdk:all-services:sfn"),
  "a retired service that only resembles others": resource("unknown-integration", "aws-sdk:sms:listApps"),
  "an action that Tasks cannot call": call(`⟦unsupported-sdk-action|${arn("aws-sdk:shield:deleteSubscription")}⟧`),
  "a placeholder for the action": call(`⟦sdk-call-not-checked|"arn:aws:states:::aws-sdk:s3:\${Action}"⟧`),
  "a pattern that only another action has": call(
    `⟦invalid-resource|${arn("athena:getQueryResults.sync")}⟧`,
    `"Parameters": {"QueryExecutionId": "q"}`,
  ),
  "a pattern that the service has, but the action is not known to": call(
    `⟦unknown-integration|${arn("bedrock:invokeModel.sync")}⟧`,
    `"Parameters": {"ModelId": "m"}`,
  ),
  "an optimized action that may be new": resource("unknown-integration", "sagemaker:createCluster"),
  "but not with a pattern that its service lacks": resource("invalid-resource", "sagemaker:createCluster.sync:2"),

  "a misspelt parameter is not also missing": [
    sdk("s3:getObject", `"Bucket": "b", ⟦unknown-parameter|"key.$"⟧: "$.key"`),
    { says: /"Key"/ },
  ],
  "a word that the service never uses": object(`⟦unknown-parameter|"Colour"⟧: "red"`),
  "a parameter that may be new": object(`⟦parameter-may-be-unknown|"ReadReplicaRegion"⟧: "r"`),
  "opening capitals are lowered": [
    sdk("rds:describeDBInstances", `⟦unknown-parameter|"DBInstanceIdentifier"⟧: "d"`),
    { says: /DbInstanceIdentifier/ },
  ],
  "and later ones are kept": sdk("cloudformation:validateTemplate", `"TemplateURL": "u"`),
  "an optimized Task keeps the API's spelling": item("dynamodb:putItem", `{"BOOL": true}`),
  "an aws-sdk Task does not": item(
    "aws-sdk:dynamodb:putItem",
    `{"L": [{"M": {"a": {⟦unknown-parameter|"BOOL"⟧: true}}}]}`,
  ),
  "any spelling of NULL": item("aws-sdk:dynamodb:putItem", `{"L": [{"Nul": true}, {"Null": true}, {"NULL": true}]}`),
  "a bare string is an attribute for optimized DynamoDB": item("dynamodb:putItem", `"a"`),
  "but not through the SDK": item("aws-sdk:dynamodb:putItem", `⟦wrong-parameter-type|"a"⟧`),
  "a number for a string": [item("dynamodb:putItem", `{"N": ⟦wrong-parameter-type|5⟧}`), { says: /in quotes/ }],
  "a function that returns a number for a string": item(
    "dynamodb:putItem",
    `{"N.$": ⟦wrong-parameter-type-at-run-time|"States.MathAdd($.a, 1)"⟧}`,
  ),
  "a whole number has no fraction": object(`"PartNumber": ⟦wrong-parameter-type|2.0⟧`),
  "a placeholder may be any type": object(`"PartNumber": "\${Part}", "\${More}": 1`),
  "one value for a list": sdk("ec2:stopInstances", `"InstanceIds": ⟦doubtful-parameter-type|"i-1"⟧`),
  "an object for JSON text": sdk("sfn:startExecution", `"StateMachineArn": "m", "Input": {"a": 1}`),
  "a streamed body is required": call(
    arn("aws-sdk:s3:putObject"),
    `⟦missing-field|"Parameters"⟧: {"Bucket": "b", "Key": null}`,
  ),
  "a nested member is only doubted": sdk(
    "sns:publish",
    `"Message": "m", "MessageAttributes": {⟦parameter-may-be-missing|"a"⟧: {"StringValue": "v"}}`,
  ),
  "a parameter that .sync rules out": optimized(
    "ecs:runTask.sync",
    `"TaskDefinition": "t", ⟦unknown-parameter|"Count"⟧: 2`,
  ),
  "a task token beside the payload": optimized(
    "lambda:invoke.waitForTaskToken",
    `"FunctionName": "f", ⟦task-token-as-parameter|"TaskToken.$"⟧: "$$.Task.Token"`,
    `"TimeoutSeconds": 9,`,
  ),
  "an expression may be any type": jsonata(
    call(arn("aws-sdk:s3:getObject"), `"Arguments": {"Bucket": "b", "Key": "k", "PartNumber": "{% 1 %}"}`),
  ),
  "or stand for all the arguments": jsonata(call(arn("aws-sdk:s3:getObject"), `"Arguments": "{% $states.input %}"`)),

  "an error with the prefix of aws-sdk": [
    optimized("sns:publish", `"Message": "m"`, retry(`⟦error-name-of-other-integration|"Sns.NotFoundException"⟧`)),
    { says: /"SNS.NotFoundException"/ },
  ],
  "unless both spellings are there": optimized("sns:publish", `"Message": "m"`, retry(`"Sns.A", "SNS.A"`)),
  "an aws-sdk error ends in Exception": [
    optimized("aws-sdk:s3:listBuckets", "", retry(`⟦error-name-of-other-integration|"S3.NoSuchKey"⟧, "Other.Error"`)),
    { says: /"S3.NoSuchKeyException"/ },
  ],
  "a number token that CDK left": item(
    "dynamodb:putItem",
    `{"N": ⟦unresolved-generator-value|"-1.888154589708815e+289"⟧}`,
  ),
  "a JSONPath in a JSONata state": jsonata(
    call(arn("sns:publish"), `"Arguments": {"Message": ⟦syntax-of-other-query-language|"$.text"⟧}`),
  ),
  "only a Map has an item": optimized("sns:publish", `"Message.$": ⟦map-item-not-available|"$$.Map.Item.Value"⟧`),

  "an HTTP Task": optimized(
    "http:invoke",
    `"ApiEndpoint": "https://example.com/a?b=1", "Method": "GET", ${connection}`,
  ),
  "needs a connection": call(
    arn("http:invoke"),
    `⟦missing-field|"Parameters"⟧: {"ApiEndpoint": "https://example.com", "Method": "GET"}`,
  ),
  "and a URL": optimized(
    "http:invoke",
    `"ApiEndpoint": ⟦invalid-http-endpoint|"https://example.com/{}"⟧, "Method": "GET", ${connection}`,
  ),
};
