#include "project/directory.hpp"

#include <cstdint>
#include <utility>

#include "asl/callee.hpp"
#include "document/placeholders.hpp"

namespace flowquota::project {
namespace {

constexpr std::size_t kAnyStack = SIZE_MAX;

}  // namespace

void Directory::add(Origin origin, catalogue::Service service, std::string_view reference, std::string_view name,
                    Target target) {
  if (!reference.empty()) put({origin.number, service, By::id, origin.stack.id_in(reference)}, target);
  // A whole call was reduced to its function's name, so two such names are not known to be alike.
  if (name.empty() || name.contains("${Fn::")) return;
  put({origin.number, service, By::name, std::string{name}}, target);
  if (document::find_placeholder(name).empty()) put({kAnyStack, service, By::name, std::string{name}}, target);
}

void Directory::add_ending(Origin origin, catalogue::Service service, std::string_view ending, Target target) {
  put({origin.number, service, By::ending, std::string{ending}}, target);
}

Target Directory::find(Origin origin, catalogue::Service service, std::string_view text) const {
  constexpr std::size_t kLongestName = 2'048;
  const std::string_view name = asl::resource_name_in(text.substr(0, kLongestName));
  Target found;
  const auto look = [&](std::size_t stack, By by, std::string_view key) {
    if (!found && !key.empty()) found = at({stack, service, by, std::string{key}});
  };
  const std::string id = origin.stack.id_in(document::sole_name_in(name));
  look(origin.number, By::id, id);
  look(origin.number, By::id, std::string_view{id}.substr(0, id.find('[')));
  look(origin.number, By::name, name);
  look(kAnyStack, By::name, name);
  for (std::string_view rest = name; rest.contains('-');) {
    rest.remove_prefix(rest.find('-') + 1);
    look(origin.number, By::ending, rest);
  }
  return found;
}

void Directory::put(Key key, Target target) {
  const auto [entry, is_new] = targets_.try_emplace(std::move(key), target);
  if (!is_new && entry->second != target) entry->second = {};
}

Target Directory::at(const Key& key) const {
  const auto entry = targets_.find(key);
  return entry == targets_.end() ? Target{} : entry->second;
}

}  // namespace flowquota::project
