#include "document/source.hpp"

#include <algorithm>

#include "base/json_writer.hpp"
#include "base/utf8.hpp"
#include "document/json_tokens.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

std::uint32_t size_of(std::string_view text) { return static_cast<std::uint32_t>(text.size()); }

/// Bytes correspond one to one as far as the origin reaches, and the two ends always meet.
std::uint32_t origin_of(const Piece& piece, std::uint32_t offset) {
  if (offset >= piece.at + piece.size) return piece.origin.to;
  return std::min(piece.origin.from + (std::max(offset, piece.at) - piece.at), piece.origin.to);
}

bool is_verbatim(const Piece& piece) { return !piece.is_unknown && piece.size == piece.origin.to - piece.origin.from; }

}  // namespace

std::uint32_t Source::offset_of(std::string_view part) const { return size_of(up_to(text_, part)); }

const Piece& Source::piece_at(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(pieces_, offset, {}, &Piece::at);
  return after == pieces_.begin() ? *after : after[-1];
}

Span Source::span_of(std::string_view part) const {
  const std::uint32_t start = offset_of(part);
  const std::uint32_t end = start + size_of(part);
  if (is_pasted()) return {.from = start_ + start, .to = start_ + end};
  const std::uint32_t from = origin_of(piece_at(start), start);
  // A substituted value or an alias may come from anywhere, so the end can lie before the start.
  return {.from = from, .to = part.empty() ? from : std::max(from, origin_of(piece_at(end - 1), end))};
}

bool Source::is_unknown(std::string_view part) const { return !is_pasted() && piece_at(offset_of(part)).is_unknown; }

void Rewrite::add(std::string_view text, Span origin) {
  if (text.empty()) return;
  const Piece piece{.at = size_of(text_), .size = size_of(text), .origin = origin};
  text_ += text;
  if (!pieces_.empty()) {
    Piece& last = pieces_.back();
    if (last.at + last.size == piece.at && last.origin.to == origin.from && is_verbatim(last) && is_verbatim(piece)) {
      last.size += piece.size;
      last.origin.to = origin.to;
      return;
    }
  }
  pieces_.push_back(piece);
}

void Rewrite::add_unknown(std::string_view placeholder, Span origin) {
  const std::uint32_t at = size_of(text_);
  append_json_string(text_, placeholder);
  pieces_.push_back({.at = at, .size = size_of(text_) - at, .origin = origin, .is_unknown = true});
}

void Rewrite::copy(const Source& source, std::string_view part) {
  while (!part.empty()) {
    std::size_t size = part.size();
    bool is_unknown = false;
    if (!source.is_pasted()) {
      const std::uint32_t start = source.offset_of(part);
      const Piece& piece = source.piece_at(start);
      is_unknown = piece.is_unknown && start == piece.at && size >= piece.size;
      if (start >= piece.at && start < piece.at + piece.size) {
        size = piece.at + piece.size - start;
      } else if (&piece != &source.pieces_.back()) {
        size = (&piece)[1].at - start;
      }
    }
    const std::string_view run = take(part, size);
    if (is_unknown) {
      pieces_.push_back(
          {.at = size_of(text_), .size = size_of(run), .origin = source.span_of(run), .is_unknown = true});
      text_ += run;
    } else {
      add(run, source.span_of(run));
    }
  }
}

void Rewrite::copy_escaped(const Source& source, std::string_view part) {
  for (copy(source, take(part, unescaped_size(part))); !part.empty(); copy(source, take(part, unescaped_size(part)))) {
    const std::string_view special = take(part, 1);
    const std::string quoted = json_string(special);
    add(std::string_view{quoted}.substr(1, quoted.size() - 2), source.span_of(special));
  }
}

void Rewrite::copy_unescaped(const Source& source, std::string_view part) {
  for (copy(source, take(part, part.find('\\'))); !part.empty(); copy(source, take(part, part.find('\\')))) {
    const std::string_view start = part;
    std::string character;
    append_code_point(character, take_escape(part).value_or('\\'));
    add(character, source.span_of(up_to(start, part)));
  }
}

void Rewrite::truncate(std::size_t size) {
  text_.resize(size);
  while (!pieces_.empty() && pieces_.back().at >= size) pieces_.pop_back();
  if (pieces_.empty() || pieces_.back().at + pieces_.back().size <= size) return;
  Piece& last = pieces_.back();
  last.origin.to = origin_of(last, size_of(text_));
  last.size = size_of(text_) - last.at;
}

}  // namespace flowquota::document
