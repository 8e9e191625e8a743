package dev.braid.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SalesReportTest {
    @Test
    void joinsTwoFiles(@TempDir Path directory) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SalesReport.run(directory, new PrintStream(out, true, UTF_8));
        assertThat(out.toString(UTF_8).lines())
                .containsExactly(
                        "Harbour Books: 4975.50",
                        "Seven Seeds: 4975.00",
                        "Sum of ids: 50005000",
                        "Refused with VALUE_OUT_OF_RANGE");
    }
}
