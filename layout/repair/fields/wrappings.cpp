#include "layout/repair/fields/wrappings.h"

#include <algorithm>
#include <tuple>

namespace clrlayout::repair {

void Wrappings::add(const Editor& editor, csharp::Span span, std::string before, std::string after) {
  all_.push_back({editor, span, std::move(before), std::move(after)});
}

std::string Wrappings::takeText(Order::const_iterator& next, Order::const_iterator end) {
  const Wrapping& outer = **next++;
  const csharp::SourceText& source = outer.editor.source();
  std::string text = outer.before;
  std::uint32_t copied = outer.span.begin;
  while (next != end && (*next)->editor.source().file == source.file && outer.span.contains((*next)->span)) {
    text += source.textOf({copied, (*next)->span.begin});
    copied = (*next)->span.end;
    text += takeText(next, end);
  }
  return text.append(source.textOf({copied, outer.span.end})).append(outer.after);
}

void Wrappings::apply() {
  Order order;
  order.reserve(all_.size());
  for (Wrapping& each : all_) order.push_back(&each);
  std::ranges::stable_sort(order, [](const Wrapping* a, const Wrapping* b) {
    return std::tie(a->editor.source().file->path, a->span.begin, b->span.end) <
           std::tie(b->editor.source().file->path, b->span.begin, a->span.end);
  });
  for (auto next = order.cbegin(); next != order.cend();) {
    Wrapping& outer = **next;
    outer.editor.replace(outer.span, takeText(next, order.cend()));
  }
}

}  // namespace clrlayout::repair
