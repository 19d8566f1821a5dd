import assert from "node:assert/strict";
import { test } from "node:test";
import { stringify } from "yaml";
import { engine } from "./engine.js";

const machine = (next) => ({
  Comment: "Größe 📐 'n' \"quoted\" \\ done",
  StartAt: "Weigh",
  States: {
    Weigh: { Type: "Task", Resource: "arn:aws:lambda:eu-west-1:123456789012:function:weigh", Next: next },
    Label: { Type: "Succeed" },
  },
});
const pretty = (value) => JSON.stringify(value, null, 2);
const indent = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));
const asciiOnly = (json) =>
  json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
const resource = (Properties) => ({ Resources: { Flow: { Type: "AWS::StepFunctions::StateMachine", Properties } } });
const template = (properties) =>
  `Resources:\n  Flow:\n    Type: AWS::StepFunctions::StateMachine\n    Properties:\n${indent(properties, 6)}\n`;
const terraform = (body) => `resource "aws_sfn_state_machine" "flow" {\n${indent(body, 2)}\n}\n`;
const hcl = (value) =>
  pretty(value)
    .replace(/"(\w+)":/g, "$1 =")
    .replace(/^(.* = .*),$/gm, "$1");
const halves = (value) => JSON.stringify(value).split("123456789012");

const forms = {
  JSON: pretty,
  "JSON after a licence header": (value) => `# Licence\n${pretty(value)}`,
  "JSON in single quotes": (value) => `'${pretty(value)}'`,
  "a fence amid prose": (value) => `Why: does this fail?\n\n\`\`\`json\n${pretty(value)}\n\`\`\`\nThanks!`,
  "the second of three fences": (value) => `~~~sh\nmake\n~~~\n~~~\n${pretty(value)}\n~~~\n~~~\n{"a": …}\n~~~`,
  "a fence in a list": (value) => `1. Try\n${indent(`\`\`\`yaml\n${stringify(value)}\`\`\``, 3)}`,
  "a fence on one line": (value) => `\`\`\`${JSON.stringify(value)}\`\`\``,
  "Python source": (value) => `import boto3\nflow = """${pretty(value)}"""\nprint({1: 2})`,
  "JSON under a heading": (value) => `Definition:\n${pretty(value)}`,
  "one field of describe output": (value) => `  "definition": ${JSON.stringify(pretty(value))},\n`,
  "a create command": (value) => `aws stepfunctions create-state-machine --name a \\\n --definition '${pretty(value)}'`,
  "a string": (value) => asciiOnly(JSON.stringify(pretty(value))),
  "a string in a string": (value) => JSON.stringify(JSON.stringify(pretty(value))),
  "a string without its quotes": (value) => JSON.stringify(pretty(value)).slice(1, -1),
  "describe output between prompts": (value) =>
    `me@box:~$ aws stepfunctions describe-state-machine \\\n  --state-machine-arn x\n${pretty({ name: "flow", status: "ACTIVE", definition: pretty(value) })}\nme@box:~$ `,
  "describe output as YAML": (value) =>
    stringify({ definition: JSON.stringify(value), name: "flow", status: "ACTIVE" }),
  "a request": (value) =>
    pretty({ name: "flow", roleArn: "arn:aws:iam::123456789012:role/r", definition: pretty(value) }),
  YAML: (value) => stringify(value),
  "YAML with quoted keys": (value) => stringify(value, { defaultStringType: "QUOTE_DOUBLE" }),
  "the second YAML document": (value) => `---\nkind: other\n---\n${stringify(value)}---\n`,
  "a JSON template": (value) => pretty(resource({ Definition: value })),
  "a folded DefinitionString": (value) => template(`DefinitionString: >-\n${indent(pretty(value), 2)}`),
  "a wrapped, double-quoted DefinitionString": (value) =>
    stringify(resource({ DefinitionString: pretty(value) }), { defaultStringType: "QUOTE_DOUBLE", lineWidth: 40 }),
  "a single-quoted DefinitionString": (value) => template(`DefinitionString: '${pretty(value).replaceAll("'", "''")}'`),
  "JSON in YAML, not indented": (value) => `${template("Definition:")}        ${pretty(value)}\n`,
  "Fn::Sub with variables": (value) =>
    template(
      `DefinitionString: !Sub\n  - |\n${indent(halves(value).join(`\${Id}`), 4)}\n  - { Id: !Ref AWS::AccountId }`,
    ),
  "Fn::Join": (value) =>
    pretty(resource({ DefinitionString: { "Fn::Join": ["", halves(value).toSpliced(1, 0, { Ref: "Id" })] } })),
  "Fn::Join of lines": (value) =>
    stringify(resource({ DefinitionString: { "Fn::Join": ["\n", pretty(value).split("\n")] } })),
  "Fn::ToJsonString": (value) => stringify(resource({ DefinitionString: { "Fn::ToJsonString": value } })),
  "Fn::If": (value) => stringify(resource({ Definition: { "Fn::If": ["On", value, { Ref: "AWS::NoValue" }] } })),
  "get-template output": (value) => pretty({ TemplateBody: stringify(resource({ Definition: value })) }),
  "one resource alone": (value) => indent(stringify(resource({ Definition: value }).Resources), 2),
  "properties alone": (value) => stringify({ RoleArn: "x", Definition: value }),
  "serverless.yml": (value) =>
    stringify({ service: "a", stepFunctions: { stateMachines: { flow: { definition: value } } } }),
  "a heredoc": (value) => terraform(`definition = <<-JSON\n${indent(pretty(value), 2)}\nJSON`),
  "a Terraform string": (value) => terraform(`definition = ${JSON.stringify(JSON.stringify(value))}`),
  jsonencode: (value) => `/* flow */\n${terraform(`count = var.on ? 1 : 0\ndefinition = jsonencode(${hcl(value)})`)}`,
  "jsonencode of JSON": (value) => `definition = jsonencode(\n${pretty(value)}\n)`,
  "jsonencode in a template file": (value) => `\${jsonencode(${hcl(value)})}`,
  "a local": (value) => `${terraform("definition = jsonencode(local.flow)")}locals {\n flow = ${hcl(value)}\n}`,
  "a Terraform module": (value) => `module "flow" {\n source = "./flow"\n definition = <<EOF\n${pretty(value)}\nEOF\n}`,
  "an HCL object": hcl,
  "Terraform's JSON syntax": (value) =>
    pretty({ resource: { aws_sfn_state_machine: { flow: { definition: pretty(value) } } } }),
};
const savings = {
  "as it is": (text) => text,
  "from Windows": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
};

const refusals = ({ findings }) => findings.filter(({ level }) => level === "refused");
const marked = (text, { from, to }) => text.slice(from, to);

for (const [form, write] of Object.entries(forms)) {
  test(`${form} is read, and a fault in it is marked where it stands`, async () => {
    for (const save of Object.values(savings)) {
      const valid = await engine.check({ text: save(write(machine("Label"))) });
      assert.deepEqual(refusals(valid), []);
      assert.deepEqual(
        valid.machines.map(({ states }) => states),
        [2],
      );

      const text = save(write(machine("Lost")));
      const fault = refusals(await engine.check({ text })).find(({ message }) => message.includes('"Lost"'));
      assert.match(marked(text, fault).replace(/\\\r?\n */, ""), /^(\\*")?Lost\1$/);
    }
  });
}

async function outputOf(text) {
  const { output, findings } = await engine.dryRun({ text });
  assert.deepEqual(refusals({ findings }), []);
  return output;
}
const passing = (result) =>
  `StartAt: A\nStates:\n  A:\n    Type: Pass\n    End: true\n    Result:\n${indent(result, 6)}\n`;

test("merge keys give way to a map's own fields and to earlier merges", async () => {
  const result = "a: &a { x: 1, y: 1 }\nb: &b { y: 2, z: 2 }\nc:\n  <<: [*a, *b]\n  x: 3\nd: *b";
  const { c, d } = await outputOf(passing(result));
  assert.deepEqual(c, { x: 3, y: 1, z: 2 });
  assert.deepEqual(d, { y: 2, z: 2 });
});

test("YAML scalars keep what their writer meant", async () => {
  const result =
    "id: 012345678901\nday: 2031-02-03\nbig: 1_000\nhex: 0x10\nnone: ~\nempty:\n1.0: True\nRef: main\ntext: !!str 5";
  const expected = {
    id: "012345678901",
    day: "2031-02-03",
    big: 1000,
    hex: 16,
    none: null,
    empty: null,
    "1.0": true,
    Ref: "main",
    text: "5",
  };
  assert.deepEqual(await outputOf(passing(result)), expected);
});

test("yes is true where a boolean belongs, and a risk elsewhere", async () => {
  const text = "StartAt: No\nStates:\n  'No':\n    Type: Pass\n    Comment: 'on'\n    End: yes\n";
  const { findings } = await engine.check({ text });
  assert.deepEqual(
    findings.map((finding) => [finding.rule, marked(text, finding)]),
    [["ambiguous-yaml-value", "No"]],
  );
});

test("an unquoted Version is a risk, and a comment may touch a quote", async () => {
  const { findings } = await engine.check({ text: `Version: 1.0\nComment: "a"# b\n${passing("1")}` });
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ["ambiguous-yaml-value"],
  );
});

test("a quoted string that is not indented folds as YAML says", async () => {
  assert.deepEqual(await outputOf(`${passing('a: "one')}two\n\nthree"\n`), { a: "one two\nthree" });
});

test("placeholders are no syntax in YAML", async () => {
  const text = [
    "StartAt: A\nStates:",
    `  A: { Type: Task, Resource: \${opt:arn, self:custom.arn}, Next: B }`,
    "  B:\n    Type: Wait\n    Seconds: {{ pause }}\n    Next: C",
    `  C:\n    Type: Task\n    Resource: !ImportValue work\n    Retry: \${self:custom.retry}\n    End: true`,
  ].join("\n");
  assert.deepEqual(refusals(await engine.check({ text })), []);
});

test("faults of YAML are named and placed", async () => {
  const faults = [
    ["StartAt: é\nStates:\n  A: *gone\n", /No anchor &gone/, "*gone"],
    ["StartAt: A\nStates:\n  A:\n    Output: {% $x %}\n", /in quotes/, "%"],
    ["StartAt: A\nStates:\n\tA: 1\n", /Tabs/, "\t"],
    ["StartAt: A\nStates:\n\u00A0 A: 1\n", /non-breaking/, "\u00A0"],
    ["StartAt: A\nComment: note: this\nStates: {}\n", /in quotes/, ":"],
    ["StartAt: A\nStates:\n    A: 1\n  B: 2\n", /does not line up/, "B"],
    ["StartAt: [A\nStates: 1\n", /never closed/, "S"],
    ["StartAt: A\nComment\nStates: 1\n", /needs a colon/],
    ["StartAt: A\nStates: &loop\n  A: *loop\n", /contains itself/],
  ];
  for (const [text, message, place] of faults) {
    const [fault] = refusals(await engine.check({ text }));
    assert.match(fault.message, message);
    if (place) assert.equal(marked(text, fault)[0], place[0]);
  }
});

test("YAML that expands or nests without measure is refused", async () => {
  const levels = Array.from(
    { length: 12 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  );
  const merges = Array.from(
    { length: 40 },
    (_, level) => `m${level + 1}: &m${level + 1} { <<: [*m${level}, *m${level}] }`,
  );
  for (const [text, message] of [
    [`States: &l0 x\n${levels.join("\n")}`, /aliases expand/],
    [`States: &m0 { a: 1 }\n${merges.join("\n")}`, /aliases expand/],
    [`States: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, /nests/],
    [`States: ${"x".repeat(4 * 1024 * 1024)}`, /4,194,304/],
  ]) {
    assert.match(refusals(await engine.check({ text }))[0].message, message);
  }
});

test("serverless.yml gives the type, and says which file to paste", async () => {
  const text = `service: a\nstepFunctions:\n  stateMachines:\n    far: \${file(flows/far.yml)}\n    near:\n      type: EXPRESS\n      definition:\n${indent(stringify(machine("Label")), 8)}`;
  const { machines, findings, syntax } = await engine.check({ text });
  assert.equal(syntax, "yaml");
  assert.deepEqual(
    machines.map(({ label, type }) => [label, type]),
    [["near", "EXPRESS"]],
  );
  assert.match(findings.find(({ rule }) => rule === "definition-elsewhere").message, /far is in flows\/far\.yml/);
});

test("a request may be YAML", async () => {
  const reply = await engine.check({
    text: "stateMachineArn: arn:aws:states:eu-west-1:123456789012:stateMachine:a\nname: a b\ninput: '{}'\n",
  });
  assert.equal(reply.kind, "request");
  assert.equal(refusals(reply).length, 1);
});
