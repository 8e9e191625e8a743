package dev.braid.testkit.standin;

import com.alibaba.druid.sql.SQLUtils;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.h2.tools.SimpleResultSet;
import org.jspecify.annotations.Nullable;

/** An H2 database that passes for a vendor's server. */
public final class StandIn implements AutoCloseable {
    static final Map<String, StandIn> BY_URL = new ConcurrentHashMap<>();

    private final String url = "jdbc:standin:" + UUID.randomUUID();
    private final Vendor vendor;
    private final String h2Url;
    private final Connection keeper;
    private final Map<String, List<SourceColumn>> tables = new ConcurrentHashMap<>();
    private final List<String> statements = new CopyOnWriteArrayList<>();

    /** A call that a proxy answers itself, or passes on. */
    private interface Interceptor {
        @Nullable
        Object call(Method method, Object[] arguments) throws SQLException, ReflectiveOperationException;
    }

    public StandIn(Vendor vendor) throws SQLException {
        this.vendor = vendor;
        this.h2Url = "jdbc:h2:mem:" + UUID.randomUUID() + ";MODE=" + vendor.h2Mode();
        this.keeper = DriverManager.getConnection(h2Url);
        BY_URL.put(url, this);
    }

    /** The properties of a catalog on this database. */
    public Map<String, String> catalogProperties(String plugin) {
        return Map.of("jdbc_url", url, "driver_class", StandInDriver.class.getName(), "plugin", plugin);
    }

    /** Creates a table in the schema PUBLIC, with columns C0, C1 and so on. */
    public void createTable(String name, List<ReportedType> types) throws SQLException {
        List<SourceColumn> columns = IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i).column("C" + i))
                .toList();
        tables.put(name, columns);
        String definitions = IntStream.range(0, types.size())
                .mapToObj(i -> "C" + i + " " + types.get(i).h2Type())
                .collect(Collectors.joining(", "));
        Rows.execute(keeper, "CREATE TABLE \"" + name + "\" (" + definitions + ")");
    }

    /** Every statement that it was sent, as it was sent. */
    public List<String> statements() {
        return statements;
    }

    /** Fails unless the vendor's grammar takes a statement. */
    public void parse(String sql) throws SQLException {
        try {
            SQLUtils.parseSingleStatement(sql, vendor.parser());
        } catch (RuntimeException e) {
            throw new SQLException("The " + vendor.parser() + " parser refuses " + sql, "42601", e);
        }
    }

    @Override
    public void close() throws SQLException {
        BY_URL.remove(url);
        keeper.close();
    }

    Connection connect() throws SQLException {
        Connection h2 = DriverManager.getConnection(h2Url);
        return proxy(Connection.class, (method, arguments) -> switch (method.getName()) {
            case "getMetaData" -> metadata(h2.getMetaData());
            case "createStatement" -> translating(h2.createStatement());
            case "prepareStatement" -> h2.prepareStatement(translated((String) arguments[0]));
            default -> method.invoke(h2, arguments);
        });
    }

    private Statement translating(Statement h2) {
        return proxy(
                Statement.class,
                (method, arguments) -> method.getName().startsWith("execute") && arguments.length == 1
                        ? method.invoke(h2, translated((String) arguments[0]))
                        : method.invoke(h2, arguments));
    }

    private String translated(String sql) throws SQLException {
        statements.add(sql);
        for (Map.Entry<String, String> answer : vendor.answers().entrySet()) {
            if (sql.matches(answer.getKey())) {
                return answer.getValue();
            }
        }
        parse(sql);
        return vendor.rewrite().apply(sql);
    }

    private DatabaseMetaData metadata(DatabaseMetaData h2) {
        return proxy(
                DatabaseMetaData.class,
                (method, arguments) -> method.getName().equals("getColumns")
                        ? columns(((String) arguments[2]).replace("\\", ""))
                        : vendor.product().containsKey(method.getName())
                                ? vendor.product().get(method.getName())
                                : method.invoke(h2, arguments));
    }

    private ResultSet columns(String table) {
        SimpleResultSet rows = new SimpleResultSet();
        List.of("TABLE_NAME", "COLUMN_NAME", "TYPE_NAME").forEach(name -> rows.addColumn(name, Types.VARCHAR, 0, 0));
        List.of("DATA_TYPE", "COLUMN_SIZE", "DECIMAL_DIGITS", "NULLABLE")
                .forEach(name -> rows.addColumn(name, Types.INTEGER, 0, 0));
        for (SourceColumn column : tables.getOrDefault(table, List.of())) {
            rows.addRow(
                    table,
                    column.name(),
                    column.typeName(),
                    column.jdbcType(),
                    column.size(),
                    column.scale(),
                    DatabaseMetaData.columnNullable);
        }
        return rows;
    }

    private static <T> T proxy(Class<T> type, Interceptor interceptor) {
        return type.cast(Proxy.newProxyInstance(
                StandIn.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    try {
                        return interceptor.call(method, arguments == null ? new Object[0] : arguments);
                    } catch (InvocationTargetException e) {
                        throw Objects.requireNonNull(e.getCause());
                    }
                }));
    }
}
