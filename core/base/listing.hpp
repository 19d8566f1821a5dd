#pragma once

#include <iterator>
#include <string>
#include <string_view>

namespace flowquota {

/// "a", "a and b", "a, b and c".
std::string listed(const auto& words, std::string_view conjunction = "and") {
  std::string text;
  auto left = std::size(words);
  for (const std::string_view word : words) {
    text += word;
    if (--left > 1) text += ", ";
    if (left == 1) text.append(" ").append(conjunction).append(" ");
  }
  return text;
}

}  // namespace flowquota
