//! One integer out of a file in Unity's binary format, as older projects save their settings.
//!
//! Such a file describes its object's fields in a tree, and then holds their values end to end.

/// The versions of the format that keep the tree as one table: Unity 5 and later.
const VERSIONS: std::ops::RangeInclusive<usize> = 14..=22;
/// A field's flag that pads its value to four bytes.
const ALIGNED: usize = 0x4000;

struct Field<'a> {
    /// 0 for the object, 1 for its own fields, and so on.
    level: u8,
    /// An array's parts are its length and the type of its items.
    is_array: bool,
    /// The names from its own on. It is empty for those that Unity keeps in a table of its own.
    names: &'a [u8],
    size: usize,
    is_aligned: bool,
}

/// The value of a field of the file's only object.
pub(super) fn integer(file: &[u8], name: &str) -> Option<usize> {
    let header = |at: usize| Some(u32::from_be_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let version = header(8).filter(|version| VERSIONS.contains(version))?;
    let (description, values) = if version < 22 { (20, header(12)?) } else { (48, header(36)?) };
    let fields = fields(&mut Reader::new(file.get(description..)?), version)?;

    let mut values = Reader::new(file.get(values..)?);
    for field in parts(&fields) {
        if field[0].names.split(|byte| *byte == 0).next() == Some(name.as_bytes()) {
            return values.integer();
        }
        values.skip(field)?;
    }
    None
}

fn fields<'a>(reader: &mut Reader<'a>, version: usize) -> Option<Vec<Field<'a>>> {
    // The editor's version, then the platform, whether there are trees, and how many.
    while reader.take(1)? != [0] {}
    if reader.take(9)?[4..] != [1, 1, 0, 0, 0] {
        return None;
    }
    // The class, what later versions say about it, and its hash.
    reader.take(20 + usize::from(version >= 16) + 2 * usize::from(version >= 17))?;
    let (count, names_length) = (reader.integer()?, reader.integer()?);
    let row_length = if version >= 19 { 32 } else { 24 };
    let rows = reader.take(count.checked_mul(row_length)?)?;
    let names = reader.take(names_length)?;
    let field = |row: &[u8]| {
        let number = |at: usize| Reader::new(&row[at..]).integer();
        Some(Field {
            level: row[2],
            is_array: row[3] & 1 != 0,
            names: names.get(number(8)?..).unwrap_or_default(),
            size: number(12)?,
            is_aligned: number(20)? & ALIGNED != 0,
        })
    };
    rows.chunks(row_length).map(field).collect()
}

/// The parts of the first field, each followed by its own parts.
fn parts<'a, 'b>(mut rest: &'a [Field<'b>]) -> impl Iterator<Item = &'a [Field<'b>]> {
    rest.split_off_first();
    std::iter::from_fn(move || {
        let (first, below) = rest.split_first()?;
        let length = below.iter().take_while(|field| field.level > first.level).count();
        rest.split_off(..=length)
    })
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// Taking nothing fails, which bounds the work on a damaged file.
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let bytes = self.bytes.get(self.at..)?.get(..length).filter(|_| length > 0)?;
        self.at += length;
        Some(bytes)
    }

    fn integer(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.take(4)?.first_chunk()?) as usize)
    }

    fn skip(&mut self, field: &[Field]) -> Option<()> {
        match field {
            [plain] => _ = self.take(plain.size)?,
            [array, ..] if array.is_array => {
                let item = parts(field).nth(1)?;
                (0..self.integer()?).try_for_each(|_| self.skip(item))?;
            }
            _ => parts(field).try_for_each(|part| self.skip(part))?,
        }
        if field[0].is_aligned {
            self.at = self.at.next_multiple_of(4);
        }
        Some(())
    }
}
