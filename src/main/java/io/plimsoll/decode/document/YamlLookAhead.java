package io.plimsoll.decode.document;

import java.io.IOException;
import java.io.Reader;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * The characters that the YAML scanner has looked at but not yet consumed. SnakeYAML's own reader copies all of them
 * for each further kilobyte, so a long word, comment or line of a block scalar takes quadratic time. This one doubles
 * its buffer instead. It uses none of its superclass, which the scanner demands in place of an interface.
 */
final class YamlLookAhead extends StreamReader {
    private static final int CHUNK_CHARS = 1024;

    /** A mark can quote the text around it, but no error of ours does. */
    private static final int[] NO_SNIPPET = {};

    private final Reader text;

    /** One longer than a read, for the second half of a surrogate pair. */
    private final char[] chunk = new char[CHUNK_CHARS + 1];

    private int[] codePoints = new int[2 * chunk.length];
    private int start;
    private int end;
    private boolean exhausted;
    private int index;
    private int line;
    private int column;

    YamlLookAhead(Reader text) {
        super(Reader.nullReader());
        this.text = text;
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int offset) {
        return has(offset + 1) ? codePoints[start + offset] : '\0';
    }

    @Override
    public String prefix(int length) {
        int available = has(length) ? length : end - start;
        return new String(codePoints, start, available);
    }

    /** The scanner calls this only for text within one line. */
    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        start += length;
        index += length;
        column += length;
        return prefix;
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        for (int left = length; left > 0 && has(1); left--) {
            int passed = codePoints[start++];
            index++;
            if (Constant.LINEBR.has(passed) || (passed == '\r' && has(1) && peek() != '\n')) {
                line++;
                column = 0;
            } else {
                column++;
            }
        }
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }

    private boolean has(int count) {
        while (end - start < count && !exhausted) {
            try {
                readChunk();
            } catch (IOException unreadable) {
                throw new YAMLException(unreadable);
            }
        }
        return end - start >= count;
    }

    private void readChunk() throws IOException {
        int count = text.read(chunk, 0, CHUNK_CHARS);
        exhausted = count <= 0;
        if (count > 0 && Character.isHighSurrogate(chunk[count - 1])) {
            count += Math.max(0, text.read(chunk, count, 1));
        }
        makeRoomFor(count);
        int position = 0;
        while (position < count) {
            int codePoint = Character.codePointAt(chunk, position, count);
            if (!isPrintable(codePoint)) {
                throw new YAMLException("special characters are not allowed");
            }
            codePoints[end++] = codePoint;
            position += Character.charCount(codePoint);
        }
    }

    /** At least half of the buffer is free after a move, so all moves together take linear time. */
    private void makeRoomFor(int count) {
        if (end + count > codePoints.length) {
            int unconsumed = end - start;
            int wanted = 2 * unconsumed + count;
            int[] target = wanted > codePoints.length ? new int[wanted] : codePoints;
            System.arraycopy(codePoints, start, target, 0, unconsumed);
            codePoints = target;
            start = 0;
            end = unconsumed;
        }
    }
}
