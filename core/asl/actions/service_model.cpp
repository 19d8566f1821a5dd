#include "asl/actions/service_model.hpp"

#include <utility>

#include "document/scanning.hpp"

namespace flowquota::asl {
namespace {

using document::take;

/// AWS reads an aws-sdk Task with the Java SDK, which lowers the capitals that a name opens with, except one that
/// begins the next word: DBInstanceIdentifier becomes DbInstanceIdentifier.
std::string java_spelling(std::string_view name) {
  if (name == "Equals") return "EqualsValue";
  std::string spelt{name};
  for (std::size_t at = 1; at < name.size() && document::is_upper(name[at]); ++at) {
    if (!document::is_lower(document::byte_at(name, at + 1))) spelt[at] = document::to_lower(name[at]);
  }
  return spelt;
}

}  // namespace

ServiceModel::ServiceModel(std::string text) : text_{std::move(text)} {
  for (std::string_view rest = text_; !rest.empty();) {
    std::string_view line = document::take_line(rest);
    const std::string_view label = document::take_listed(line);
    if (document::is_lower(document::byte_at(label, 0))) actions_.push_back(label);
    numbers_.add(label, static_cast<std::uint32_t>(structures_.size()));
    structures_.push_back({.unread = line});
  }
}

std::span<const Member> ServiceModel::members_of(std::string_view label) const {
  const std::uint32_t number = numbers_.find(label);
  if (number == NameIndex::kAbsent) return {};
  const Structure& structure = structures_[number];
  while (!structure.unread.empty()) {
    std::string_view word = document::take_listed(structure.unread);
    const std::string_view name = document::take_word(word);
    const Need need{document::byte_at(take(word, 1), 0)};
    structure.members.push_back({.name = name, .sdk_name = java_spelling(name), .need = need, .type = word});
  }
  return structure.members;
}

}  // namespace flowquota::asl
