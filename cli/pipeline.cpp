#include "pipeline.hpp"

#include <atomic>
#include <shared_mutex>
#include <thread>
#include <variant>

#include "options.hpp"
#include "support/machine.hpp"
#include "terminal.hpp"

namespace keymaze::cli {
namespace {

/// Small mazes go to a thread in batches of about this many cells, so that locks cost nothing to speak of.
constexpr std::int64_t batch_cells = 1 << 16, least_cells_a_maze = 256;

Answer complaint(const Error& error) { return {.message = error.what(), .status = ExitStatus::bad_input}; }

bool may_search_long(const Maze& maze) { return !has_one_kept_kind(maze.data(), Census(maze.features())); }

/// Reading a batch takes less time than waking a thread does, so a thread waits awake for a while first.
void acquire(std::unique_lock<std::mutex>& lock) {
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (std::chrono::steady_clock::now() < bedtime) {
        if (lock.try_lock()) return;
        std::this_thread::yield();
    }
    lock.lock();
}

/// Each thread in turn reads a batch of mazes, then answers it while the others read. So a maze is searched
/// by the core that has it in cache, and no more are held than there are threads.
class Pipeline {
public:
    Pipeline(const Arguments& arguments, const Answerer& answer)
        : answer_(answer),
          read_options_(read_options(arguments)),
          limits_(search_limits(arguments)),
          threads_(static_cast<int>(arguments.integer("threads", 1, 4096).value_or(available_cores()))),
          files_(files_or_standard_input(arguments)) {}

    Tally run() {
        work();
        // No thread is started once one has finished, since by then the input has ended or the run has
        // failed.
        std::unique_lock lock(reading_);
        std::vector<std::jthread> helpers = std::move(helpers_);
        lock.unlock();
        helpers.clear();
        if (failure_) std::rethrow_exception(failure_);
        output_.flush();
        show_status("");
        warn_of_unmatched_rules(read_options_);
        return output_.tally();
    }

private:
    using Batch = std::vector<std::variant<Job, Error>>;

    void work() {
        try {
            Engine engine;
            for (bool more = true; more && !failed_;) {
                std::unique_lock lock(reading_, std::try_to_lock);
                const bool reading_was_idle = lock.owns_lock();
                if (!reading_was_idle) acquire(lock);
                reading_engine_ = &engine;
                more = read_batch();
                const Batch batch = std::exchange(batch_, {});
                const std::uint64_t ticket = output_.take_ticket();
                if (more && reading_was_idle && (ticket > 0 || has_more_at_hand())) add_helper();
                lock.unlock();
                answer_batch(ticket, batch, engine);
            }
        } catch (...) {
            if (!failed_.exchange(true)) failure_ = std::current_exception();
            output_.abandon();
        }
    }

    bool has_more_at_hand() {
        return next_file_ < files_.size() || (reader_ && reader_->has_more_buffered());
    }

    /// Threads are added only while they find the input free, since past that they would just queue for it.
    void add_helper() {
        if (std::ssize(helpers_) + 1 >= threads_ || failed_) return;
        try {
            move_to_another_core(helpers_.emplace_back([this] { work(); }));
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): those that run do the work.
        }
    }

    /// False at the end of the input.
    bool read_batch() {
        for (std::int64_t cells = 0; cells < batch_cells;) {
            if (failed_ || (!reader_ && next_file_ == files_.size())) return false;
            try {
                if (!reader_) open_next_file();
                std::optional<Maze> maze = reader_->next();
                if (!maze) {
                    reader_.reset();
                    continue;
                }
                cells += may_search_long(*maze) && threads_ > 1
                             ? batch_cells
                             : std::max(least_cells_a_maze, std::int64_t{maze->width()} * maze->height());
                ++case_.number;
                batch_.emplace_back(Job{std::move(*maze), case_, reader_->line(), &reader_->wording()});
            } catch (const Error& error) {
                batch_.emplace_back(error);
                reader_.reset();
            } catch (const std::bad_alloc&) {
                reader_.reset();
                batch_.emplace_back(Error({case_.file}, "there is not enough memory to read the file"));
            }
        }
        return true;
    }

    void open_next_file() {
        file_.reset();
        file_.emplace(open_input(files_[next_file_++]));
        case_ = {file_->name(), 0};
        const auto source = [this](char* into, std::size_t most) { return read(into, most); };
        const auto rewind = file_->can_rewind() ? [this] { file_->rewind(); } : LineInput::Rewind();
        reader_.emplace(LineInput(file_->name(), source, rewind), read_options_);
    }

    /// Whoever feeds the input may be waiting for the answers so far, so they go out before any wait for
    /// more.
    std::size_t read(char* into, std::size_t most) {
        if (file_->is_ready()) return file_->read(into, most);
        if (!batch_.empty()) answer_batch(output_.take_ticket(), std::exchange(batch_, {}), *reading_engine_);
        output_.set_eager(true);
        const std::size_t count = file_->read(into, most);
        output_.set_eager(false);
        return count;
    }

    void answer_batch(std::uint64_t ticket, const Batch& batch, Engine& engine) {
        std::vector<Answer> answers;
        answers.reserve(batch.size());
        for (const auto& item : batch) {
            const Job* job = std::get_if<Job>(&item);
            try {
                answers.push_back(job != nullptr ? answer_job(*job, engine)
                                                 : complaint(std::get<Error>(item)));
            } catch (const Error& error) {
                answers.push_back(complaint(Error({job->which.file, job->line, 1}, error.cause())));
            }
        }
        output_.deliver(ticket, std::move(answers));
    }

    /// Threads share the memory limit evenly. A maze that needs more is searched again, alone and with all of
    /// it, so that its answer does not depend on the number of threads.
    Answer answer_job(const Job& job, Engine& engine) {
        if (!may_search_long(job.maze)) return answer_(job, limits_, engine);
        const std::uint64_t memory = limits_.memory_bytes ? *limits_.memory_bytes : default_memory_limit();
        Limits limits = limits_;
        limits.memory_bytes = memory / threads_;
        limits.progress = [&](const Progress& progress) {
            if (failed_) throw ClosedPipe();
            output_.flush();
            show_progress(job.title(), progress);
        };

        std::shared_lock beside_others(memory_);
        const auto start = std::chrono::steady_clock::now();
        Answer answer = answer_(job, limits, engine);
        if (!answer.out_of_memory || threads_ == 1) return answer;
        if (limits.time) *limits.time -= std::chrono::steady_clock::now() - start;
        beside_others.unlock();
        const std::lock_guard alone(memory_);
        limits.memory_bytes = memory;
        return answer_(job, limits, engine);
    }

    const Answerer& answer_;
    const ReadOptions read_options_;
    const Limits limits_;
    const int threads_;
    const std::vector<std::string> files_;
    OrderedOutput output_;
    std::shared_mutex memory_;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;

    std::mutex reading_;  ///< Guards all below.
    std::size_t next_file_ = 0;
    std::optional<InputFile> file_;
    std::optional<MazeReader> reader_;
    Case case_;
    Batch batch_;
    Engine* reading_engine_ = nullptr;
    std::vector<std::jthread> helpers_;
};

}  // namespace

std::string Job::title() const {
    if (!maze.name().empty()) return printable(concat(which.file, ", level ", maze.name()));
    return printable(which.number > 1 ? concat(which.file, ", maze ", which.number) : which.file);
}

Tally answer_mazes(const Arguments& arguments, const Answerer& answer) {
    return Pipeline(arguments, answer).run();
}

}  // namespace keymaze::cli
