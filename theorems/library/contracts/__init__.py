"""What each role promises. A contract takes an `Audition`; a learner's returns the new world."""
