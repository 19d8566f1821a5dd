// Which files of a folder are worth reading and sending. These tests are coarser than the core's own, in
// core/project/survey.cpp, and never stricter.

/** Tools keep copies and other people's code in these. */
export const skippedDirectories: readonly string[] = [".git", "node_modules", ".terraform", ".aws-sam", ".serverless"];

/** As docs/limits.md states them. */
export const projectLimits = {
  files: 100_000,
  bytes: 256 * 1024 * 1024,
  fileBytes: 32 * 1024 * 1024,
  referenceDepth: 16,
} as const;

/** Whether a file of this name is searched for workflows. Any other counts only when a template refers to it. */
export const isSearched = (path: string): boolean =>
  /\.(json|ya?ml|template|asl|tf|tofu|tftpl|tpl|tmpl|j2|jinja2?)$/i.test(path);

export const isTerraform = (path: string): boolean => /\.(tf|tofu)(\.json)?$/.test(path);

/** Terraform files and a serverless.yml are always needed, since they may refer to a workflow without naming one. */
export const mayHoldWorkflow = (path: string, text: string): boolean =>
  isSearched(path) &&
  (isTerraform(path) ||
    /\.asl\b|serverless[^/]*$/i.test(path) ||
    /StartAt|tateMachine|[sS]tepFunctions|swf"?:/.test(text) ||
    text.slice(0, 16).includes("\0"));
