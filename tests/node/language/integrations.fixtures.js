import { call, distributed, inner, machine, map, mapRun, task } from "./fixture.js";

const arn = (rest) => `"arn:aws:states:::${rest}"`;
const refused = (resource) => `⟦invalid-resource|${resource}⟧`;
const activity = `"arn:aws:states:eu-west-1:111122223333:activity:work"`;
const reader = (config) => mapRun(`"ItemReader": {"Resource": ${arn("s3:getObject")}, ${config}}`);
const express = { type: "EXPRESS" };
const job = `"Parameters": {"JobName.$": "$.job"}`;

export const integrations = {
  "any partition": call(`"arn:aws-us-gov:states:::glue:startJobRun.sync"`, job),
  "a resource that is no ARN": call(refused(`"work"`)),
  "an ARN that cannot be called": call(refused(`"arn:aws:sns:eu-west-1:111122223333:news"`)),
  "a state machine's own ARN": [
    call(refused(`"arn:aws:states:eu-west-1:111122223333:stateMachine:child"`)),
    { says: /startExecution/ },
  ],
  "even with a placeholder for its name": call(
    refused(`"arn:aws:states:eu-west-1:111122223333:stateMachine:\${Child}"`),
  ),
  "an action that is not optimized": [call(refused(arn("dynamodb:scan"))), { says: /aws-sdk/ }],
  "a pattern that the service lacks": call(refused(arn("lambda:invoke.sync")), `"Parameters": {"FunctionName": "f"}`),
  "only startExecution has .sync:2": call(refused(arn("glue:startJobRun.sync:2")), job),
  "an integration that may be new": call(`⟦unknown-integration|${arn("teleport:send")}⟧`),
  "an integration needs parameters": machine(
    `⟦missing-field|"A"⟧: {"Type": "Task", "Resource": ${arn("sns:publish")}, "End": true}`,
  ),
  "and its required ones": [
    call(arn("sqs:sendMessage"), `⟦missing-field|"Parameters"⟧: {"QueueUrl": "q"}`),
    { says: /sqs:sendMessage needs MessageBody/ },
  ],
  "a callback with its token": call(
    arn("sns:publish.waitForTaskToken"),
    `"Parameters": {"Message.$": "$$.Task.Token"}, "HeartbeatSeconds": 60`,
  ),
  "and without": call(
    arn("sns:publish.waitForTaskToken"),
    `⟦task-token-not-sent|"Parameters"⟧: {"Message": "m"}, "TimeoutSeconds": 60`,
  ),
  "a callback that may wait for a year": machine(
    `⟦callback-without-timeout|"A"⟧: {"Type": "Task", "Resource": ${arn("sns:publish.waitForTaskToken")},
      "Parameters": {"Message.$": "$$.Task.Token"}, "End": true}`,
  ),
  "Credentials need a role": task(`⟦missing-field|"Credentials"⟧: {}`),
  "an activity takes no Credentials": call(activity, `⟦misplaced-field|"Credentials"⟧: {"RoleArn.$": "$.role"}`),
  "a heartbeat below the timeout": task(`"TimeoutSeconds": 60, "HeartbeatSeconds": 59`),
  "a heartbeat at the timeout": task(`"TimeoutSeconds": 60, "HeartbeatSeconds": ⟦heartbeat-not-below-timeout|60⟧`),

  "Express has no activities": [call(`⟦not-in-express|${activity}⟧`), express],
  "nor .sync, whatever the partition": [
    call(`⟦not-in-express|"arn:\${AWS::Partition}:states:::glue:startJobRun.sync"⟧`, job),
    express,
  ],
  "nor a Distributed Map": [mapRun(`"Label": "All"`).replace(`"DISTRIBUTED"`, "⟦not-in-express|$&⟧"), express],
  "nor have Express children": machine(
    `"A": {"Type": "Map", "End": true, "ItemProcessor": {${distributed("EXPRESS")}, "StartAt": "B",
           "States": {"B": {"Type": "Task", "Resource": ⟦not-in-express-child|${activity}⟧, "End": true}}}}`,
  ),

  "a Distributed Map with every part": mapRun(
    `"ItemReader": {"Resource": ${arn("s3:getObject")}, "Parameters": {"Bucket": "b", "Key.$": "$.key"},
                    "ReaderConfig": {"InputType": "CSV", "CSVHeaderLocation": "GIVEN", "CSVHeaders": ["a"],
                                     "CSVDelimiter": "TAB", "MaxItemsPath": "$.most"}},
     "ItemBatcher": {"MaxItemsPerBatch": 10, "BatchInput": {"day.$": "$.day"}},
     "ResultWriter": {"WriterConfig": {"Transformation": "FLATTEN", "OutputType": "JSONL"}},
     "ToleratedFailurePercentage": 100, "Label": "Rows"`,
  ),
  "a Distributed Map needs an ExecutionType": machine(
    `"A": {"Type": "Map", "End": true, "Iterator": {⟦missing-field|"ProcessorConfig"⟧: {"Mode": "DISTRIBUTED"}, ${inner()}}}`,
  ),
  "an inline Map takes none": machine(
    `"A": {"Type": "Map", "End": true,
           "Iterator": {"ProcessorConfig": {"Mode": "INLINE", ⟦misplaced-field|"ExecutionType"⟧: "EXPRESS"}, ${inner()}}}`,
  ),
  "a batcher on an inline Map": map(`⟦field-needs-distributed-map|"ItemBatcher"⟧: {"MaxItemsPerBatch": 2}`),
  "a batcher needs a size": mapRun(`⟦batcher-without-size|"ItemBatcher"⟧: {"BatchInput": {}}`),
  "a reader reads from S3": mapRun(
    `"ItemReader": {"Resource": ⟦invalid-reader-or-writer-resource|${arn("s3:putObject")}⟧}`,
  ),
  "a reader is no aws-sdk call": mapRun(
    `"ItemReader": {"Resource": ⟦invalid-reader-or-writer-resource|${arn("aws-sdk:s3:getObject")}⟧}`,
  ),
  "an empty writer": mapRun(`⟦empty-result-writer|"ResultWriter"⟧: {}`),
  "a writer needs its bucket": mapRun(`⟦missing-field|"ResultWriter"⟧: {"Resource": ${arn("s3:putObject")}}`),
  "the longest pointer": reader(`"ReaderConfig": {"InputType": "JSON", "ItemsPointer": "/${"a".repeat(1998)}"}`),
  "and one too long": reader(
    `"ReaderConfig": {"InputType": "JSON", "ItemsPointer": ⟦doubtful-reader|"/${"a".repeat(1999)}"⟧}`,
  ),
  "a path for a pointer": reader(`"ReaderConfig": {"InputType": "JSON", "ItemsPointer": ⟦doubtful-reader|"$.a"⟧}`),
  "a pointer into JSONL": reader(`"ReaderConfig": {"InputType": "JSONL", ⟦doubtful-reader|"ItemsPointer"⟧: "/a"}`),
  "flattening needs a type": reader(`"ReaderConfig": {"Transformation": ⟦doubtful-reader|"LOAD_AND_FLATTEN"⟧}`).replace(
    "getObject",
    "listObjectsV2",
  ),
  "CSV needs its headers' place": reader(`⟦missing-field|"ReaderConfig"⟧: {"InputType": "CSV"}`),
  "JSON has no headers": reader(
    `"ReaderConfig": {"InputType": "JSON", ⟦misplaced-field|"CSVHeaderLocation"⟧: "GIVEN"}`,
  ),
  "a Label has no spaces": mapRun(`"Label": ⟦invalid-map-label|"two words"⟧`),
  "a Label is not empty": mapRun(`"Label": ⟦invalid-map-label|""⟧`),
  "a Label is unique": machine(
    `"A": {"Type": "Map", "Label": "L", "Iterator": {${inner("One")}}, "Next": "B"},
     "B": {"Type": "Map", "Label": ⟦duplicate-map-label|"L"⟧, "Iterator": {${inner("Two")}}, "End": true}`,
  ),
};
