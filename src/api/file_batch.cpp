#include <variant>

#include "api/in_order.hpp"
#include "api/measured.hpp"
#include "engine/checker.hpp"
#include "engine/engine.hpp"
#include "host/thread_pool.hpp"
#include "keymaze/batch.hpp"
#include "repair/repair.hpp"

namespace keymaze {
namespace {

/// Reading a parcel takes less time than waking a thread does, so a thread waits awake for a while first.
void acquire(std::unique_lock<std::mutex>& lock) {
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (std::chrono::steady_clock::now() < bedtime) {
        if (lock.try_lock()) return;
        std::this_thread::yield();
    }
    lock.lock();
}

/// Each thread in turn reads a parcel of mazes, then answers it while the others read. So a maze is searched
/// by the core that has it in cache.
template <class Answer>
class Pipeline {
public:
    /// It may leave what it knows already in its last argument.
    using Search = std::function<Answer(const Maze&, const Limits&, Solver&, std::optional<Report>&)>;
    using Receive = std::function<void(const Case&, const Answer&)>;

    Pipeline(const FileBatch& batch, Search search, const Receive& receive)
        : batch_(batch), search_(std::move(search)), receive_(receive) {}

    void run() { pool_.run(); }

private:
    /// Small mazes go in parcels of about this many cells, so that locks cost nothing to speak of.
    static constexpr std::int64_t parcel_cells = 1 << 16, least_cells_a_maze = 256;

    struct Job {
        Case which;
        bool is_linear;
        Answer answer{};
    };
    using Parcel = std::vector<std::variant<Job, Error>>;

    static std::int64_t cells_of(const Maze& maze) { return std::int64_t{maze.width()} * maze.height(); }

    void work() try {
        Solver solver;
        for (bool more = true; more && !pool_.has_failed(); pool_.poll()) {
            std::unique_lock lock(reading_, std::try_to_lock);
            const bool reading_was_idle = lock.owns_lock();
            if (!reading_was_idle) acquire(lock);
            reading_solver_ = &solver;
            more = read_parcel();
            Parcel parcel = std::exchange(parcel_, {});
            const std::uint64_t ticket = order_.take_ticket();
            // Threads are added only while they find the input free, since past that they would queue for it.
            if (more && reading_was_idle && (ticket > 0 || has_more_at_hand())) pool_.add_thread();
            lock.unlock();
            answer(ticket, std::move(parcel), solver);
        }
        if (pool_.has_failed()) order_.abandon();
    } catch (...) {
        order_.abandon();
        throw;
    }

    bool has_more_at_hand() {
        return next_file_ < batch_.files.size() || (reader_ && reader_->has_more_at_hand());
    }

    /// False at the end of the input.
    bool read_parcel() {
        for (std::int64_t cells = 0; cells < parcel_cells;) {
            if (pool_.has_failed() || (!reader_ && next_file_ == batch_.files.size())) return false;
            try {
                if (!reader_) open_next_file();
                std::optional<Case> which = reader_->next();
                if (!which) {
                    reader_.reset();
                    continue;
                }
                const bool is_quick = !std::is_same_v<Answer, Repairs> &&
                                      (which->maze.features().empty() || is_linear(which->maze));
                cells += is_quick || pool_.size() == 1 ? std::max(least_cells_a_maze, cells_of(which->maze))
                                                       : parcel_cells;
                parcel_.emplace_back(Job{std::move(*which), is_quick});
            } catch (const Error& error) {
                parcel_.emplace_back(error);
                reader_.reset();
            } catch (const std::bad_alloc&) {
                reader_.reset();
                parcel_.emplace_back(Error({file_.name}, "there is not enough memory to read the file"));
            }
            if (failure_in_pause_) std::rethrow_exception(failure_in_pause_);
        }
        return true;
    }

    void open_next_file() {
        file_ = {};
        file_ = open_argument(batch_.files[next_file_++]);
        const auto read_file = [this](char* into, std::size_t most) { return read(into, most); };
        reader_.emplace(Source{file_.name, read_file, file_.rewind}, batch_.reading);
    }

    /// Whoever feeds the input may be waiting for the answers so far, so they go out before any wait for
    /// more.
    std::size_t read(char* into, std::size_t most) {
        if (!file_.is_ready || file_.is_ready()) return file_.read(into, most);
        try {
            if (!parcel_.empty()) answer(order_.take_ticket(), std::exchange(parcel_, {}), *reading_solver_);
            order_.set_paused(true);
        } catch (...) {  // It is the caller's, and must not pass for a fault of the file.
            failure_in_pause_ = std::current_exception();
            throw;
        }
        const std::size_t count = file_.read(into, most);
        order_.set_paused(false);
        return count;
    }

    void answer(std::uint64_t ticket, Parcel parcel, Solver& solver) {
        std::int64_t cells = 0;
        for (auto& item : parcel) {
            Job* job = std::get_if<Job>(&item);
            if (job == nullptr) continue;
            cells += cells_of(job->which.maze);
            try {
                job->answer = search(*job, solver);
            } catch (const Error& error) {
                item = Error({job->which.file, job->which.line, 1}, error.cause());
            }
        }
        if (pool_.has_failed()) return order_.abandon();
        order_.deliver(ticket, 1 + (cells >> 22), [this, parcel = std::move(parcel)] {
            for (const auto& item : parcel) {
                if (const Job* job = std::get_if<Job>(&item)) {
                    receive_(job->which, job->answer);
                } else {
                    batch_.on_error ? batch_.on_error(std::get<Error>(item)) : throw std::get<Error>(item);
                }
            }
        });
    }

    Answer search(const Job& job, Solver& solver) {
        std::optional<Report> verdicts;
        bool are_told = false;
        if (job.is_linear) return search_(job.which.maze, unshared_, solver, verdicts);
        return pool_.share_memory([&](Limits limits) {
            limits.progress = [&](const Progress& progress) {
                pool_.poll();
                pool_.guarded([&] {
                    order_.interrupt([&] {
                        if (verdicts && batch_.on_verdicts && !std::exchange(are_told, true))
                            batch_.on_verdicts(job.which, *verdicts);
                        if (batch_.on_progress) batch_.on_progress(job.which, progress);
                    });
                });
            };
            return search_(job.which.maze, limits, solver, verdicts);
        });
    }

    const FileBatch& batch_;
    const Search search_;
    const Receive& receive_;
    InOrder order_{batch_.on_pause};

    std::mutex reading_;  ///< Guards the input, from here to the pool.
    std::size_t next_file_ = 0;
    Source file_;
    std::optional<MazeReader> reader_;
    Parcel parcel_;
    Solver* reading_solver_ = nullptr;
    std::exception_ptr failure_in_pause_;

    ThreadPool pool_{batch_.options, [this] { work(); }};
    const Limits unshared_ = pool_.limits_with({});
};

}  // namespace

void FileBatch::solve(bool route, Method method,
                      const std::function<void(const Case&, const Solution&)>& receive) const {
    const auto search = [&](const Maze& maze, const Limits& limits, Solver& solver, std::optional<Report>&) {
        return solver.solve(maze, {route, method, limits});
    };
    Pipeline<Solution>(*this, search, receive).run();
}

void FileBatch::check(const std::function<void(const Case&, const Report&)>& receive) const {
    const auto search = [&](const Maze& maze, const Limits& limits, Solver& solver,
                            std::optional<Report>& known) {
        const Report report = check_level(maze, limits, solver, [&](const Report& so_far) {
            if (!checks_all_traps) known = so_far;
            return checks_steps;
        });
        return checks_all_traps ? with_all_traps(maze, report, limits) : report;
    };
    Pipeline<Report>(*this, search, receive).run();
}

void FileBatch::repair(const RepairOptions& wishes,
                       const std::function<void(const Case&, const Repairs&)>& receive) const {
    const auto search = [&](const Maze& maze, const Limits& limits, Solver& solver, std::optional<Report>&) {
        return keymaze::repair(maze, {wishes.edits, wishes.most, wishes.steps, limits}, solver.engine());
    };
    Pipeline<Repairs>(*this, search, receive).run();
}

void FileBatch::measure(const std::vector<Measure>& only,
                        const std::function<void(const Case&, const Measures&)>& receive) const {
    const auto search = [&](const Maze& maze, const Limits& limits, Solver& solver, std::optional<Report>&) {
        return Measured(maze, {only, limits}, solver);
    };
    const Pipeline<Measured>::Receive pass_on = [&](const Case& which, const Measured& found) {
        receive(which, found.values);
    };
    Pipeline<Measured>(*this, search, pass_on).run();
}

}  // namespace keymaze
