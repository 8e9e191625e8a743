package dev.braid.fuzz;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** What a fuzz target may do with any input: succeed, or refuse it. */
public final class Outcomes {
    /** Work on an input. Only a decoder throws a checked exception. */
    @FunctionalInterface
    public interface Work {
        void run() throws SQLException, IOException;
    }

    private Outcomes() {}

    /** The message of the refusal, or an empty text. Any other failure is a finding, and is thrown. */
    public static String refusal(Work work) {
        try {
            work.run();
            return "";
        } catch (BraidException e) {
            if (e.code() == ErrorCode.INTERNAL_ERROR) {
                throw e;
            }
            return e.getMessage();
        } catch (SQLException | IOException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** The item that an input's first byte chooses. */
    public static <T> T pick(byte[] input, List<T> items) {
        return items.get(input.length == 0 ? 0 : (input[0] & 0xFF) % items.size());
    }

    /** An input without that byte. */
    public static byte[] rest(byte[] input) {
        return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
    }
}
