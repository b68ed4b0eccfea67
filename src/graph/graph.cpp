#include "graph/graph.hpp"

#include <numeric>

namespace keymaze {

void Graph::finish(Shape its_shape) {
    assert(first_arc.size() == places.size() + 1 && first_arc.back() == arcs.size());
    shape = its_shape;
    if (shape == Shape::symmetric) return;
    std::vector<std::uint32_t>& first = backward_.first_arc;
    first.assign(size() + 2, 0);
    for (const Arc& arc : arcs) ++first[arc.to + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    backward_.arcs.resize(arcs.size());
    for (VertexId from = 0; from < size(); ++from) {
        for (const Arc& arc : arcs_of(from)) backward_.arcs[first[arc.to + 1]++] = {from, arc.length};
    }
    first.pop_back();
}

}  // namespace keymaze
