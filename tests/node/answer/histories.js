// Histories as get-execution-history prints them, of executions that hit a quota.
const lowerFirst = (text) => text[0].toLowerCase() + text.slice(1);
const whole = { truncated: false };

/** What lambda:invoke returns around a function's payload. */
function invoked(Payload) {
  const headers = {
    "X-Amz-Executed-Version": "$LATEST",
    "x-amzn-Remapped-Content-Length": "0",
    Connection: "keep-alive",
    "x-amzn-RequestId": "0b7e4c1d-52aa-4f09-8d36-c91e5a7f2b48",
    "Content-Length": String(JSON.stringify(Payload).length),
    Date: "Tue, 03 Mar 2026 08:00:00 GMT",
    "X-Amzn-Trace-Id":
      "Root=1-69a69500-7d2c41e09ab35f6817c0de24;Parent=19c7e3a5b08d4f62;Sampled=0;Lineage=1:4be1a7c2:0",
    "Content-Type": "application/json",
  };
  const AllHttpHeaders = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]]));
  return {
    ExecutedVersion: "$LATEST",
    Payload,
    SdkHttpMetadata: { AllHttpHeaders, HttpHeaders: headers, HttpStatusCode: 200 },
    SdkResponseMetadata: { RequestId: headers["x-amzn-RequestId"] },
    StatusCode: 200,
  };
}

/** Writes events until the history is full. Each method takes the id of the event before, and gives that of its last. */
class Recorder {
  events = [];
  #ms = Date.UTC(2026, 2, 3, 8);

  add(previousEventId, type, details, seconds = 0.002) {
    if (this.isFull) return previousEventId;
    this.#ms += seconds * 1000;
    const key = `${type.replace(/^\w+State(Entered|Exited)$/, "State$1")}EventDetails`;
    const id = this.events.length + 1;
    const timestamp = new Date(this.#ms).toISOString();
    this.events.push({ timestamp, type, id, previousEventId, ...(details && { [lowerFirst(key)]: details }) });
    return id;
  }

  get isFull() {
    return this.events.length === 24_999;
  }

  start = (input) => this.add(0, "ExecutionStarted", { input: JSON.stringify(input), inputDetails: whole });
  enter = (after, type, name, input) =>
    this.add(after, `${type}StateEntered`, { name, input: JSON.stringify(input), inputDetails: whole });
  exit = (after, type, name, output, seconds) =>
    this.add(after, `${type}StateExited`, { name, output: JSON.stringify(output), outputDetails: whole }, seconds);
  pass = (after, type, name, data, seconds) =>
    this.exit(this.enter(after, type, name, data), type, name, data, seconds);

  /** Up to the Task's result. */
  invoke(after, name, input, result, seconds) {
    const call = { resourceType: "lambda", resource: "invoke" };
    const parameters = JSON.stringify({ FunctionName: name.toLowerCase(), Payload: input });
    const scheduled = this.add(this.enter(after, "Task", name, input), "TaskScheduled", { ...call, parameters });
    const output = JSON.stringify(result);
    return this.add(this.add(scheduled, "TaskStarted", call, 0.05), "TaskSucceeded", { ...call, output }, seconds);
  }

  fail(error, cause) {
    const timestamp = new Date(this.#ms + 2).toISOString();
    const previousEventId = this.events.length;
    const last = { timestamp, type: "ExecutionFailed", id: previousEventId + 1, previousEventId };
    return JSON.stringify({ events: [...this.events, { ...last, executionFailedEventDetails: { error, cause } }] });
  }

  overflow(state) {
    if (this.isFull)
      return this.fail("States.Runtime", "The execution reached the maximum number of history events (25000).");
    return this.fail(
      "States.DataLimitExceeded",
      `The state/task '${state}' returned a result with a size exceeding the maximum number of bytes service limit.`,
    );
  }
}

/** "Check" is called every 3 seconds, and its job has still not ended when the history is full. */
export const endlessPoll = () => polled(Infinity).overflow();

/** The same, but someone gives up on it. */
export const stoppedPoll = (iterations) => polled(iterations).fail("GaveUp", "It took too long.");

function polled(iterations) {
  const recorder = new Recorder();
  const job = { jobId: "export-2026-03-03", done: false };
  let last = recorder.start({ jobId: job.jobId });
  for (let done = 0; done < iterations && !recorder.isFull; done++) {
    last = recorder.invoke(
      last,
      "Check",
      last === 1 ? { jobId: job.jobId } : job,
      invoked(job),
      0.1 + (last % 7) / 100,
    );
    last = recorder.pass(recorder.exit(last, "Task", "Check", job), "Choice", "Done?", job);
    last = recorder.pass(last, "Wait", "Pause", job, 3);
  }
  return recorder;
}

/** The inline Map "Each" gives every item to "Work", until the history is full or the results are too large. */
export function overflowingMap({ items, keepsEnvelope, payloadOf }) {
  const recorder = new Recorder();
  const input = { items: Array.from({ length: items }, (_, index) => ({ id: index })) };
  const entered = recorder.enter(recorder.start(input), "Map", "Each", input);
  const started = recorder.add(entered, "MapStateStarted", { length: items });
  let last = started;
  for (const [index, item] of input.items.entries()) {
    const result = invoked(payloadOf(item));
    last = recorder.add(started, "MapIterationStarted", { name: "Each", index });
    last = recorder.invoke(last, "Work", item, result, 0.2 + (index % 5) / 10);
    last = recorder.exit(last, "Task", "Work", keepsEnvelope ? result : result.Payload);
    last = recorder.add(last, "MapIterationSucceeded", { name: "Each", index });
  }
  recorder.add(last, "MapStateSucceeded");
  return recorder.overflow("Each");
}

/** "Load" puts a large result beside its input, and so does "Audit", whose output is then too large. */
export function growingPayload() {
  const recorder = new Recorder();
  const input = { orderId: "o-17" };
  const lines = (count) => Array.from({ length: count }, (_, index) => ({ sku: `sku-${index}`, note: "n".repeat(70) }));
  const order = invoked({ lines: lines(1500) });
  const loaded = recorder.invoke(recorder.start(input), "Load", input, order, 0.8);
  const exited = recorder.exit(loaded, "Task", "Load", { ...input, order });
  recorder.invoke(exited, "Audit", { ...input, order }, invoked({ checked: lines(1500) }), 1.2);
  return recorder.overflow("Audit");
}
