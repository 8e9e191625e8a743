package dev.braid.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java compiles against today's API. {@link PluginGuideIT} runs the one that is a whole plugin. */
class JavaExamplesIT {
    private static final String IMPORTS = Stream.of(
                    "dev.braid",
                    "dev.braid.access",
                    "dev.braid.spi.data",
                    "java.math",
                    "java.nio.file",
                    "java.sql",
                    "java.util")
            .map(name -> "import " + name + ".*; ")
            .collect(Collectors.joining());
    private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )*class (\\w+)");

    @Test
    void everyExampleCompiles(@TempDir Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        int options = arguments.size();
        for (Page page : Page.all()) {
            for (Page.Block block : page.blocks("java")) {
                Matcher whole = CLASS.matcher(block.text());
                boolean isWhole = whole.find();
                String name = isWhole ? whole.group(1) : page.toString().replaceAll("\\W", "_") + "_" + block.line();
                String source = isWhole ? block.text() : inMethod(name, block.text());
                arguments.add(Files.writeString(folder.resolve(name + ".java"), source)
                        .toString());
            }
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));

        assertThat(arguments).hasSizeGreaterThan(options);
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    /** Statements, among the names that the text around them gives. */
    private static String inMethod(String name, String statements) {
        if (statements.startsWith("table.")) {
            return "package dev.braid.function; import static dev.braid.function.Parameter.*; import static dev.braid.spi.data.DataType.INT; "
                    + "class " + name + " { void define(Table table) { " + statements + "} }";
        }
        return IMPORTS + "class " + name + " { Session session; Path file; void run() throws Exception { " + statements
                + "} }";
    }
}
