package dev.braid.cli;

import dev.braid.Progress;
import dev.braid.Session;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Shows how far a long statement has come, on one line of standard error, if that is a terminal. */
final class ProgressLine {
    private static final long DELAY_MILLIS = 1000;
    private static final long PERIOD_MILLIS = 250;

    /** Closing it wipes the line. */
    interface Showing extends AutoCloseable {
        @Override
        void close();
    }

    private final Session session;
    private final Surroundings process;
    private final @Nullable Timer timer;
    private @Nullable TimerTask task;
    private int shown;

    ProgressLine(Session session, Surroundings process) {
        this.session = session;
        this.process = process;
        this.timer = process.errIsTerminal() ? new Timer("braid-progress", true) : null;
    }

    /** Standard output. If it is the terminal too, the line gives way to the first rows. */
    OutputStream sharedOut() {
        if (!process.outIsTerminal()) {
            return process.out();
        }
        return new FilterOutputStream(process.out()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                hide();
                out.write(bytes, offset, length);
            }
        };
    }

    synchronized Showing show() {
        if (timer != null) {
            long start = System.nanoTime();
            task = new TimerTask() {
                @Override
                public void run() {
                    update(this, (System.nanoTime() - start) / 1_000_000_000);
                }
            };
            timer.schedule(task, DELAY_MILLIS, PERIOD_MILLIS);
        }
        return this::hide;
    }

    private synchronized void update(TimerTask caller, long seconds) {
        if (caller.equals(task)) {
            Progress progress = session.progress();
            String written = progress.rowsWritten() == 0 ? "" : ", " + Runner.rows(progress.rowsWritten()) + " written";
            draw(seconds + " s: " + Runner.rows(progress.rowsRead()) + " read" + written);
        }
    }

    private synchronized void hide() {
        if (task != null) {
            task.cancel();
            task = null;
        }
        if (shown > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        // Two more spaces than the last line took, since the terminal may have echoed ^C.
        process.err().print("\r" + " ".repeat(shown + 2) + "\r" + line);
        process.err().flush();
        shown = line.length();
    }
}
