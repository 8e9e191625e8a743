package dev.braid.mysql;

import com.mysql.cj.NativeSession;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.protocol.FullReadInputStream;
import com.mysql.cj.protocol.SocketConnection;
import com.mysql.cj.protocol.a.NativeServerSession;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What the fast lanes need of Connector/J 8 and later, beyond JDBC. */
final class ConnectorJ {
    private final NativeSession session;

    ConnectorJ(Connection connection) {
        this.session = (NativeSession) ((JdbcConnection) connection).getSession();
    }

    /** The server's packets, past TLS and compression. */
    InputStream input() throws IOException {
        return socket().getMysqlInput();
    }

    /** Has the driver read the packet that ends a result, so that it learns the session's state or throws the error. */
    void end(ResultSet rows, InputStream lastPacket) throws SQLException, IOException {
        FullReadInputStream input = socket().getMysqlInput();
        socket().setMysqlInput(new FullReadInputStream(lastPacket));
        try {
            rows.next();
        } finally {
            socket().setMysqlInput(input);
        }
    }

    /** Whether the driver told the server at login that it can send rows as a stream. */
    boolean canLoad() {
        return (session.getServerSession().getClientParam() & NativeServerSession.CLIENT_LOCAL_FILES) != 0;
    }

    /** Runs LOAD DATA LOCAL. Whatever file the server asks for meanwhile, it gets these rows. */
    long load(Statement statement, String sql, InputStream rows) throws SQLException {
        RuntimeProperty<Boolean> allowed = session.getPropertySet().getProperty("allowLoadLocalInfile");
        boolean before = allowed.getValue();
        session.setLocalInfileInputStream(rows);
        allowed.setValue(true);
        try {
            return statement.executeLargeUpdate(sql);
        } finally {
            allowed.setValue(before);
            if (session.getProtocol() != null) {
                session.setLocalInfileInputStream(null);
            }
        }
    }

    private SocketConnection socket() {
        return session.getProtocol().getSocketConnection();
    }
}
