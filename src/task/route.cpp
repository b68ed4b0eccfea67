#include "task/route.hpp"

#include <charconv>

#include "base/strings.hpp"

namespace keymaze {

void Route::choose(int walker) {
    if (names_walkers_ && walker != walker_) text_ += static_cast<char>('1' + walker);
    walker_ = walker;
}

void Route::add(Move move, Steps cost) {
    choose(move.walker);
    move.jump != 0 ? text_ += concat('[', move.jump, ']') : text_ += spelling_of(move.direction);
    cost_ += cost;
}

void Route::add_path(int walker, std::string path) {
    if (path.empty()) return;
    choose(walker);
    cost_ += std::ssize(path);
    text_.empty() ? text_ = std::move(path) : text_ += path;
}

std::optional<Move> MoveReader::read_jump() {
    Move move{walker_};
    rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), move.jump).ptr -
                        rest_.data());
    if (move.jump == 0 || !rest_.starts_with(']')) {
        fault = "a jump is a number from 1 in brackets, such as [2]";
        return {};
    }
    rest_.remove_prefix(1);
    return move;
}

std::optional<Move> MoveReader::read_diagonal() {
    for (const Direction way : std::span(eight_directions).last(4)) {
        if (!rest_.starts_with(spelling_of(way).substr(1))) continue;
        rest_.remove_prefix(3);
        return Move{walker_, way};
    }
    fault = "a diagonal step is one of (UL), (UR), (DL) and (DR)";
    return {};
}

std::optional<Move> MoveReader::next() {
    while (!rest_.empty() && !fault) {
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        if (const auto direction = direction_of(letter)) return Move{walker_, *direction};
        if (letter == '[') return read_jump();
        if (letter == '(') return read_diagonal();
        if (letter == '.') return Move{walker_, in_place};
        if (letter < '0' || letter > '9') {
            fault = concat("'", printable({&letter, 1}), "' is not one of U, D, L and R");
        } else if (letter == '0' || letter - '0' > walkers_) {
            fault = concat("the maze has no walker ", letter);
        }
        walker_ = letter - '1';
    }
    return {};
}

}  // namespace keymaze
