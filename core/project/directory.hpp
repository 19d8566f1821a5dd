#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "catalogue/services.hpp"
#include "document/stack.hpp"
#include "project/project.hpp"

namespace flowquota::project {

/// Finds the machine or resource that a name, an ARN, a URL or a reference stands for.
class Directory {
 public:
  /// Where a text is written, which decides what its references mean.
  struct Origin {
    std::size_t number;
    const document::Stack& stack;
  };

  /// `reference` is what its own stack refers to it by, and `name` what it is deployed as; either may be empty.
  void add(Origin origin, catalogue::Service service, std::string_view reference, std::string_view name, Target target);
  /// For a resource whose tool makes up a name that ends in a dash and `ending`.
  void add_ending(Origin origin, catalogue::Service service, std::string_view ending, Target target);

  /// Looks in the stack of `origin`. Another stack counts only for a name without placeholders that is in no third.
  [[nodiscard]] Target find(Origin origin, catalogue::Service service, std::string_view text) const;
  [[nodiscard]] bool empty() const { return targets_.empty(); }

 private:
  enum class By : std::uint8_t { id, name, ending };
  using Key = std::tuple<std::size_t, catalogue::Service, By, std::string>;

  void put(Key key, Target target);
  [[nodiscard]] Target at(const Key& key) const;

  std::map<Key, Target> targets_;  // an empty target where several share the key
};

}  // namespace flowquota::project
