package dev.braid.doris;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Comparison;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Metadata;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.Reads;
import dev.braid.spi.RowSink;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import dev.braid.testkit.conformance.PushdownPage;

class DorisPushdownIT {
    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("Doris", new Dialect(new DorisMetadata(), DorisTypes.TABLE, new DorisSyntax(), DorisPushdown.WHITELIST, new Reads() {}, new Writes() {}));
    }
}
