#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The facts about one system's headers, as generator/ writes them to facts/. Fields are separated by tabs.
///
///     configuration  linux-x64  7ff  defined _GNU_SOURCE    an ABI, the headers that compile, and when it applies
///     header         sys/stat.h 412  1                      a name, how much it shows, when this row applies, and
///                                                           optionally a header that it includes at its end
///     switch         defined UNICODE                        a condition, and optionally what is unknown under it
///     others         3f   fts.h link.h                      configurations, and their headers that have no facts
///     set            1a0                                    some headers
///     group          3:0 3c:17                              in these configurations, the set that shows the group
///
/// Rows of a kind are numbered from 0, and masks are hexadecimal. The facts follow in runs, each after a heading:
///
///     @declare 17 !0 ?3 =95
///     struct timeval {__time_t tv_sec;__suseconds_t tv_usec;};
///
/// That has a FactKind and a group. Then `0` or `!0` asks for a switch to be on or off, `?3` makes the facts unknown
/// where that switch is on, and `=95` numbers a name that headers declare in several ways, of which the first stands.
namespace clrlayout::native {

enum class FactKind : std::uint8_t {
  /// One of the compiler's headers, and the macros that ask for parts of it: `stddef.h __need_size_t`.
  Include,
  /// A type, a function or a variable, in C's notation.
  Declare,
  /// The size, alignment and field offsets that the real headers give a type: `struct timeval: 16 8 0 8`. An offset
  /// `2.5` is bit 5 of byte 2, and the offsets in a nameless record follow its own in parentheses.
  Layout,
  /// A macro and what it expands to: `EAGAIN 11`.
  Define,
  /// The same, for a macro that leaves an earlier definition alone.
  Default,
  /// A macro that exists, but whose expansion is not recorded: `FD_ZERO(_0)`.
  Opaque,
};

/// Tests a bit of a hexadecimal mask of any length.
bool hasBit(std::string_view mask, std::size_t bit);

class SystemFacts {
 public:
  struct Configuration {
    std::string_view abi;
    std::string_view compilingHeaders;
    std::string_view condition;
  };

  struct Header {
    std::string_view name;
    std::size_t factCount = 0;
    std::string_view condition;
    std::string_view then;
  };

  struct Switch {
    std::string_view condition;
    std::string_view unknown;
  };

  struct Run {
    FactKind kind = FactKind::Declare;
    std::size_t group = 0;
    /// The rest of the heading.
    std::string_view terms;
    /// Each ends in a line break.
    std::string_view lines;
  };

  /// Throws InputError, which names `path`, if the text is not in the format.
  SystemFacts(std::string text, std::string path);
  SystemFacts(const SystemFacts&) = delete;
  SystemFacts& operator=(const SystemFacts&) = delete;

  const std::vector<Configuration>& configurations() const { return configurations_; }
  const std::vector<Header>& headers() const { return headers_; }
  const std::vector<Switch>& switches() const { return switches_; }
  const std::vector<std::string_view>& sets() const { return sets_; }

  /// Lists the headers that a configuration has beside `headers()`.
  std::vector<std::string_view> otherHeaders(std::size_t configuration) const;

  /// Gives, for each set, the runs that exactly those headers show in a configuration. Declarations are in an order
  /// that compiles.
  std::vector<std::vector<const Run*>> runsBySet(std::size_t configuration) const;

 private:
  void readRow(std::string_view row);
  void readRun(std::string_view run);
  std::size_t numberIn(std::string_view text) const;
  [[noreturn]] void fail() const;

  std::string text_;
  std::string path_;
  std::vector<Configuration> configurations_;
  std::vector<Header> headers_;
  std::vector<Switch> switches_;
  std::vector<std::pair<std::string_view, std::string_view>> others_;
  std::vector<std::string_view> sets_;
  std::vector<std::string_view> groups_;
  std::vector<Run> runs_;
};

/// Removes the text up to the first `separator`, and that too, and gives the text.
std::string_view takeUntil(std::string_view& text, char separator);

}  // namespace clrlayout::native
