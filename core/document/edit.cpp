#include "document/edit.hpp"

#include <algorithm>
#include <utility>

#include "base/json_writer.hpp"
#include "base/wording.hpp"
#include "document/json_reader.hpp"
#include "document/notation.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

const Node& last_of(const Node& parent) {
  const Node* last = &Node::missing();
  for (const Node& child : parent) last = &child;
  return *last;
}

/// A comment on the lines above a member belongs to it, so new text goes before that.
std::uint32_t before_comments(const File& file, std::uint32_t offset) {
  const std::string_view indent = last_line_of(text_before(file, offset));
  while (trim(indent).empty() && offset - file.start > indent.size()) {
    const std::string_view line =
        last_line_of(text_before(file, offset - static_cast<std::uint32_t>(indent.size()) - 1));
    std::string_view comment = line;
    if (!skip(comment, indent) || (!comment.starts_with('#') && !comment.starts_with("//"))) break;
    offset -= static_cast<std::uint32_t>(line.size()) + 1;
  }
  return offset;
}

std::int64_t growth_of(const Edit& edit) { return std::ssize(edit.text) - (edit.span.to - edit.span.from); }

Span shifted(Span span, std::int64_t from_by, std::int64_t to_by) {
  return {.from = static_cast<std::uint32_t>(span.from + from_by), .to = static_cast<std::uint32_t>(span.to + to_by)};
}

std::optional<Edit> element_before(const Node& first, const Node& element, const File& file) {
  auto notation = Notation::of(first, first.front(), file);
  if (!notation) return std::nullopt;
  const std::uint32_t at = first.span().from;
  const std::string_view lead = last_line_of(text_before(file, at));
  std::string added;
  if (!notation->has_braces || trim(lead) == "-") {
    if (notation->line_break.empty()) notation->line_break = "\n";
    if (notation->has_braces) added = compact_json(element);
    added = say("{}{}{}", notation->has_braces ? added : notation->value(element), notation->line_break, lead);
  } else {
    // The element's own brace is one level above its members.
    if (trim(lead).empty() && notation->escapes == 0) {
      if (notation->indent.size() > lead.size()) notation->step = notation->indent.substr(lead.size());
      notation->indent = lead;
    } else {
      notation->indent.resize(notation->indent.size() - std::min(notation->indent.size(), notation->step.size()));
    }
    added = notation->value(element);
    notation->has_commas = true;
    added += notation->separator();
  }
  return Edit{.span = {.from = at, .to = at}, .text = notation->escaped(std::move(added))};
}

}  // namespace

void Patch::set(const Node& object, std::string_view key, std::string json) {
  const Node& known = object[key];
  const Node& next = object["Next"] ? object["Next"] : object["End"] ? object["End"] : last_of(object);
  changes_.push_back({.action = known ? Action::replace : Action::add_before,
                      .parent = &object,
                      .child = known ? &known : &next,
                      .key = std::string{key},
                      .json = std::move(json)});
}

void Patch::rename(const Node& object, const Node& member, std::string_view key) {
  changes_.push_back({.action = Action::rename, .parent = &object, .child = &member, .key = std::string{key}});
}

void Patch::prepend(const Node& array, std::string json) {
  changes_.push_back(
      {.action = Action::add_before, .parent = &array, .child = &array.front(), .json = std::move(json)});
}

bool Patch::respell(const Node& root, Span span, std::string_view text) {
  for (const Node& parent : root.subtree()) {
    for (const Node& child : parent) {
      if (parent.is_object() && child.key_span() == span) {
        rename(parent, child, text);
        return true;
      }
      if (child.is_string() && child.span() == span) {
        changes_.push_back({.action = Action::replace,
                            .parent = &parent,
                            .child = &child,
                            .key = std::string{child.key()},
                            .json = json_string(text)});
        return true;
      }
    }
  }
  return false;
}

std::string Patch::applied_to(const Node& node) const {
  std::string json;
  write_patched(node, json);
  return compact_json(read_json(json)->root());
}

void Patch::write_patched(const Node& node, std::string& json) const {
  if (node.empty()) {
    json += node.source();
    return;
  }
  const auto begin_child = [&](std::string_view key) {
    if (!node.is_object()) return;
    append_json_string(json, key);
    json += ':';
  };
  json += node.is_object() ? '{' : '[';
  for (const Node& child : node) {
    std::string_view key = child.key();
    const std::string* replacement = nullptr;
    for (const Change& change : changes_) {
      if (change.child != &child) continue;
      if (change.action == Action::rename) key = change.key;
      if (change.action == Action::replace) replacement = &change.json;
      if (change.action != Action::add_before) continue;
      begin_child(change.key);
      json += change.json + ',';
    }
    begin_child(key);
    if (replacement != nullptr) {
      json += *replacement;
    } else {
      write_patched(child, json);
    }
    json += ',';
  }
  json.back() = node.is_object() ? '}' : ']';
}

std::optional<std::vector<Edit>> Patch::edits_in(const Files& files) const {
  std::vector<Edit> edits;
  for (const Change& change : changes_) {
    auto edit = *change.child ? edit_for(change, files) : std::nullopt;
    if (!edit) return std::nullopt;
    edits.push_back(std::move(*edit));
  }
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair{edit.span.from, edit.span.to}; });
  // Edits that meet become one, so that the order in which they are applied does not matter.
  std::vector<Edit> joined;
  for (Edit& edit : edits) {
    if (joined.empty() || joined.back().span.to < edit.span.from) {
      joined.push_back(std::move(edit));
    } else if (joined.back().span.to == edit.span.from) {
      joined.back().span.to = edit.span.to;
      joined.back().text += edit.text;
    } else {
      return std::nullopt;
    }
  }
  return joined;
}

std::optional<Edit> Patch::edit_for(const Change& change, const Files& files) const {
  const auto tree = read_json(change.json);
  const Node& value = tree ? tree->root() : Node::missing();
  const Node& child = *change.child;
  if (change.parent->is_array() && change.action == Action::add_before)
    return element_before(child, value, files.holding(child.span()));
  if (change.parent->is_array()) {
    const std::string_view written = files.text_at(child.span());
    const std::string_view quote = written.substr(0, written.find_first_not_of("\\\"'"));
    return Edit{.span = child.span(), .text = say("{}{}{}", quote, value.text(), quote)};
  }

  const File& file = files.holding(child.key_span());
  const auto notation = Notation::of(*change.parent, child, file);
  if (!notation) return std::nullopt;
  if (change.action == Action::rename) return Edit{child.key_span(), notation->escaped(notation->key(change.key))};
  if (change.action == Action::add_before) {
    const std::uint32_t at = before_comments(file, child.key_span().from);
    return Edit{{.from = at, .to = at}, notation->escaped(notation->member(change.key, value) + notation->separator())};
  }
  if (child.empty() && value.empty()) return Edit{child.span(), notation->escaped(notation->value(value))};
  if (child.span().to < child.key_span().to || &files.holding(child.span()) != &file) return std::nullopt;
  return Edit{{.from = child.key_span().from, .to = child.span().to},
              notation->escaped(notation->member(change.key, value))};
}

Files apply_edits(const Files& files, std::span<const Edit> edits) {
  std::vector<File> edited{files.all().begin(), files.all().end()};
  std::vector<std::string> texts(edited.size());
  for (std::size_t index = 0; index < edited.size(); ++index) {
    File& file = edited[index];
    std::size_t copied = 0;
    for (; !edits.empty() && edits.front().span.to <= file.start + file.text.size(); edits = edits.subspan(1)) {
      const Edit& edit = edits.front();
      texts[index].append(text_before(file, edit.span.from).substr(copied)).append(edit.text);
      copied = edit.span.to - file.start;
    }
    file.text = texts[index].append(file.text.substr(copied));
  }
  return (files.is_pasted() ? Files{edited.front().text} : Files{std::move(edited)}).copied();
}

std::vector<Edit> compose_edits(std::span<const Edit> first, std::span<const Edit> second, const Files& result) {
  // Both are laid out on the text between the two steps, where those that touch become one.
  struct Stretch {
    Span span;
    std::int64_t first_growth = 0;
    std::int64_t second_growth = 0;
  };
  std::vector<Stretch> stretches;
  std::int64_t first_growth = 0;
  for (const Edit& edit : first) {
    stretches.push_back(
        {.span = shifted(edit.span, first_growth, first_growth + growth_of(edit)), .first_growth = growth_of(edit)});
    first_growth += growth_of(edit);
  }
  for (const Edit& edit : second) stretches.push_back({.span = edit.span, .second_growth = growth_of(edit)});
  std::ranges::stable_sort(stretches, {}, [](const Stretch& stretch) { return stretch.span.from; });

  std::vector<Edit> composed;
  Stretch so_far;
  for (auto next = stretches.begin(); next != stretches.end();) {
    const Stretch before = so_far;
    for (so_far.span = next->span; next != stretches.end() && next->span.from <= so_far.span.to; ++next) {
      so_far.span.to = std::max(so_far.span.to, next->span.to);
      so_far.first_growth += next->first_growth;
      so_far.second_growth += next->second_growth;
    }
    composed.push_back(
        {.span = shifted(so_far.span, -before.first_growth, -so_far.first_growth),
         .text = std::string{result.text_at(shifted(so_far.span, before.second_growth, so_far.second_growth))}});
  }
  return composed;
}

std::string indented_json(const Node& node) { return Notation{}.value(node); }

}  // namespace flowquota::document
