#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/stack.hpp"

// CloudFormation's functions, which SAM and the Serverless Framework share and Terraform is rewritten to.
namespace flowquota::document {

/// Whether this is an object such as `{"Fn::GetAtt": …}` or `{"Ref": …}`.
bool is_function_call(const Node& node);

/// `resolve` would find nothing to work out, so the value need not be written and read again.
bool is_resolved(const Value& value);

/// `value` with its references followed and its functions worked out as far as the text allows: Sub and Join give
/// strings with placeholders, and any other call is an unknown value. `substitutions` is an object of values for
/// `${name}`. Outside a template, an object with the one field `Ref` may be plain data.
Value resolve(Stack& stack, const Value& value, const Value& substitutions, bool is_in_template);

/// The same for a field that is text whatever it looks like, such as a name or a tag.
const Node& resolve_text(Stack& stack, const Value& value);

/// The text that `${name}`, at `span`, stands for among `variables`; nothing when that is not known.
std::optional<std::string> text_for(Stack& stack, std::string_view placeholder, Span span, const Value& variables);

}  // namespace flowquota::document
