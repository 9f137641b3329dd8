// For any of the Node ORMs. They pass a malformed id on to the database, which raises an error. So check
// an id from a request first, and answer "not found" if it fails.
export const isUuid = (text) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
export const isUlid = (text) => /^[0-7][0-9A-HJKMNP-TV-Z]{25}$/i.test(text);
