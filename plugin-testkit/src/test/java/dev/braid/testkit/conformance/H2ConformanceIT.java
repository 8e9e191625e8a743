package dev.braid.testkit.conformance;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.h2.Driver;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;

/** The kit on H2, which no plugin claims, so that this tests the standard dialect as well. */
class H2ConformanceIT extends PluginConformance {

    // The engine's isolated driver and the test's own can share a database only through a server.
    @Override
    protected TestDatabase createDatabase() {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server server;
        try {
            server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        TestDatabase.at("jdbc:h2:mem:kit;DB_CLOSE_DELAY=-1", "sa", "", "PUBLIC").execute("SELECT 1");
        return TestDatabase.at("jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:kit", "sa", "", "PUBLIC");
    }

    @Override
    protected TestHome home() {
        return TestHome.empty().withDriver(TestHome.jarOf(Driver.class));
    }

    @Override
    protected List<TypeSample> samples() {
        return List.of(
                TypeSample.of("BOOLEAN", "BOOLEAN").value("TRUE", "true").value("FALSE", "false"),
                TypeSample.of("TINYINT", "TINYINT").value("-128", "-128").refusing("128", "1.5"),
                TypeSample.of("BIGINT NOT NULL", "BIGINT")
                        .value("9223372036854775807", "9223372036854775807")
                        .refusing("NULL"),
                TypeSample.of("NUMERIC(5,2)", "DECIMAL(5,2)")
                        .value("-999.9", "-999.90")
                        .refusing("1000", "0.001"),
                TypeSample.of("DECFLOAT", "DECIMAL(38,10)").value("1.5", "1.5000000000"),
                TypeSample.of("DOUBLE PRECISION", "DOUBLE").value("0.1", "0.1"),
                TypeSample.of("DATE", "DATE").value("DATE '1582-10-10'", "1582-10-10"),
                TypeSample.of("TIMESTAMP(3)", "DATETIME(3)")
                        .value("TIMESTAMP '2024-03-31 02:30:00.5'", "2024-03-31 02:30:00.500")
                        .refusing("'2024-01-01 00:00:00.0001'"),
                TypeSample.of("CHAR(4)", "CHAR(4)").value("'ab'", "ab").refusing("'ab '", "'abcde'"),
                TypeSample.of("VARCHAR_IGNORECASE(10)", "VARCHAR(10)")
                        .value("'Ab'", "Ab")
                        .value("'aB'", "aB"),
                TypeSample.of("VARBINARY(4)", "STRING")
                        .value("X'00ff'", "0x00FF")
                        .refusing("'text'"),
                TypeSample.of("GEOMETRY", "UNSUPPORTED"));
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("Standard dialect", source().dialect());
    }
}
